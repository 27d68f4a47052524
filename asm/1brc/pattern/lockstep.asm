; Matching in linear time and fixed memory, as Thompson and Pike did: all ways through the plain
; program advance together, one character at a time. They are listed in the order in which Perl
; would try them, and of two that reach one state at one place only the first goes on.
;
; A state is an instruction, and how many of the loops around it are `fresh`: have taken nothing
; in their present round. That is all that the rest of a match depends on.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/pattern/program.inc"

variable lockstep_room_size, 8          ; for the largest pattern

; A way that waits for the next character.
struc way
    .now:    resq 1                     ; instruction*
    .groups:                            ; as in the matcher
endstruc

; What lockstep_follow has yet to do: follow a second way, or restore the end of a group.
struc task
    .where: resq 1                      ; instruction*; or that end's address, plus IS_UNDO
    .value: resq 1                      ; the fresh loops; or the end
endstruc
IS_UNDO equ 1

struc lockstep
    .matcher:     resq 1
    .place:       resq 1                ; that the new ways have reached
    .visits:      resq 1                ; for each state, the last place that it had
    .tasks:       resq 1
    .ways:        resq 1
    .ways_end:    resq 1
    .new:         resq 1
    .new_end:     resq 1
    .first:       resq 1                ; the way* that starts a match
    .way_bytes:   resq 1
    .has_matched: resq 1
endstruc

; lockstep_measure: give the sizes that a pattern needs.
;   in:    rdi = pattern*, which is kept
;   out:   rax = its states; rdx = the bytes of a way; rcx = of a list of ways
proc lockstep_measure
    mov     rax, [rdi + pattern.loop_depth]
    inc     rax
    imul    rax, [rdi + pattern.plain_count]
    imul    rdx, [rdi + pattern.group_count], span_size
    add     rdx, way.groups + span_size
    mov     rcx, rdx
    imul    rcx, [rdi + pattern.plain_count]
    ret
endproc

; lockstep_reserve: let a matcher's room be large enough for a pattern.
;   in:    rdi = pattern*
;   out:   rax = its states, and the ends of groups that its ways may hold
proc lockstep_reserve
    call    lockstep_measure
    imul    rsi, rax, 8 + task_size
    lea     rsi, [rsi + rcx * 2]
    add     rsi, rdx
    cmp     rsi, [lockstep_room_size]
    jbe     .done
    mov     [lockstep_room_size], rsi
.done:
    shr     rcx, 3
    add     rax, rcx
    ret
endproc

; lockstep_open: share out a matcher's room, and clear the visits.
;   in:    rdi = lockstep*; rsi = matcher*
;   fails: with a message, without memory
proc lockstep_open
    save    self=rdi, owner=rsi
    mov     [self + lockstep.matcher], owner
    mov     qword [self + lockstep.has_matched], 0
    cmp     qword [owner + matcher.room], 0
    jne     .has_room
    invoke  memory_take, [lockstep_room_size]
    mov     [owner + matcher.room], rax
.has_room:
    invoke  lockstep_measure, [owner + matcher.pattern]
    mov     [self + lockstep.way_bytes], rdx
    mov     rdi, [owner + matcher.room]
    mov     [self + lockstep.ways], rdi
    add     rdi, rcx
    mov     [self + lockstep.new], rdi
    mov     [self + lockstep.new_end], rdi
    add     rdi, rcx
    mov     [self + lockstep.first], rdi
    add     rdi, rdx
    mov     [self + lockstep.visits], rdi
    lea     rcx, [rdi + rax * 8]
    mov     [self + lockstep.tasks], rcx
    sub     rcx, [self + lockstep.first]
    mov     rdi, [self + lockstep.first]
    xor     eax, eax
    rep     stosb
    restore
    ret
endproc

; lockstep_match: find the first match that starts no earlier than matcher.groups says.
;   in:    rdi = matcher*, with its text and its pattern
;   out:   as pattern_match
;   fails: with a message, without memory
proc lockstep_match
    save    owner=rdi, wanted, current, character, place
    frame   lockstep_size
    invoke  lockstep_open, rsp, owner
    mov     wanted, [owner + matcher.pattern]
    mov     place, [owner + matcher.groups + span.start]
    mov     [rsp + lockstep.place], place
.start_here:
    mov     rsi, [rsp + lockstep.first]
    mov     [rsi + way.groups + span.start], place
    invoke  lockstep_follow, rsp, rsi, [wanted + pattern.plain_program]
.next_character:
    mov     current, [rsp + lockstep.new]
    mov     rax, [rsp + lockstep.new_end]
    mov     rcx, [rsp + lockstep.ways]
    mov     [rsp + lockstep.ways], current
    mov     [rsp + lockstep.ways_end], rax
    mov     [rsp + lockstep.new], rcx
    mov     [rsp + lockstep.new_end], rcx
    mov     character.d, -1
    cmp     place, [owner + matcher.limit]
    je      .check_end
    invoke  character_read, place, [owner + matcher.limit]
    mov     character.d, eax
    mov     [rsp + lockstep.place], rdx
    jmp     .check_end

.next_way:
    mov     rdx, [current + way.now]
    cmp     byte [rdx + instruction.op], OP_MATCH
    je      .matched
    invoke  lockstep_takes, rdx, character.d
    jnc     .advance
    invoke  lockstep_follow, rsp, current, &[rdx + instruction_size]
.advance:
    add     current, [rsp + lockstep.way_bytes]
.check_end:
    cmp     current, [rsp + lockstep.ways_end]
    jb      .next_way
.stepped:
    test    character.d, character.d
    js      .done
    mov     place, [rsp + lockstep.place]
    mov     al, [rsp + lockstep.has_matched]
    or      al, [wanted + pattern.is_anchored]
    jz      .start_here
    mov     rax, [rsp + lockstep.new]
    cmp     rax, [rsp + lockstep.new_end]
    jne     .next_character
.done:
    mov     eax, [rsp + lockstep.has_matched]
    restore
    ret

    ; The later ways are dropped. An earlier one may still find a match that Perl prefers.
.matched:
    mov     byte [rsp + lockstep.has_matched], 1
    mov     rcx, [rsp + lockstep.way_bytes]
.next_group:
    movdqu  xmm0, [current + rcx - span_size]
    movdqu  [owner + matcher.groups - way.groups + rcx - span_size], xmm0
    sub     rcx, span_size
    cmp     rcx, way.groups
    ja      .next_group
    mov     [owner + matcher.groups + span.end], place
    jmp     .stepped
endproc

; lockstep_takes: tell whether an instruction takes a character.
;   in:    rdi = instruction*; esi = the character, or -1 at the end
;   out:   CF, set if so
;   keeps: all but rax, rdi and r11
proc lockstep_takes
    test    esi, esi
    js      .done
    cmp     byte [rdi + instruction.op], OP_CLASS
    je      .class
    movzx   eax, byte [rdi + instruction.folds]
    or      eax, esi
    sub     eax, [rdi + instruction.value]
    cmp     eax, 1
.done:
    ret

.class:
    mov     rdi, [rdi + instruction.value]
    jmp     class_has
endproc

; lockstep_advance: take some ways, and one that starts anew, past a character. Here a way is only
; a bit, for the instruction after the last that took one.
;   in:    rdi = matcher*, with its text and its pattern; rsi = the place; rdx = the ways;
;          rcx = cleared bits, for those after it
;   out:   eax = -1 if a way matches at the place; else 1 if any goes on, or 0
;   fails: with a message, without memory
proc lockstep_advance
    save    owner=rdi, place=rsi, before=rdx, after=rcx, index, program
    frame   lockstep_size
    invoke  lockstep_open, rsp, owner
    mov     [rsp + lockstep.place], place
    mov     rax, [owner + matcher.pattern]
    mov     program, [rax + pattern.plain_program]
    mov     index, [rax + pattern.plain_count]
.previous_bit:
    dec     index
    jz      .follow
    is_member before, index.d
    jnc     .previous_bit
.follow:
    imul    rdx, index, instruction_size
    invoke  lockstep_follow, rsp, [rsp + lockstep.first], &[program + rdx]
    test    index, index
    jnz     .previous_bit

    mov     eax, -1
    cmp     place, [owner + matcher.limit]
    je      .has_character
    invoke  character_read, place, [owner + matcher.limit]
.has_character:
    mov     esi, eax
    mov     r8, [rsp + lockstep.new]
    jmp     .check_end
.next_way:
    mov     rdi, [r8 + way.now]
    add     r8, [rsp + lockstep.way_bytes]
    mov     edx, [rdi + instruction.number]
    mov     eax, -1
    cmp     byte [rdi + instruction.op], OP_MATCH
    je      .done
    call    lockstep_takes
    jnc     .check_end
    inc     edx
    bts     [after], edx
    mov     index.d, 1
.check_end:
    cmp     r8, [rsp + lockstep.new_end]
    jb      .next_way
    mov     eax, index.d
.done:
    restore
    ret
endproc

; lockstep_follow: add the ways that lead on from an instruction without a character.
;   in:    rdi = lockstep*; rsi = the way* whose groups they start with; rdx = instruction*
proc lockstep_follow
    alias   visits, r15                 ; for the program's first instruction, with no fresh loop
    save    self=rdi, source=rsi, now=rdx, fresh, top, visits
    mov     top, [self + lockstep.tasks]
    mov     visits, [self + lockstep.visits]
    xor     fresh.d, fresh.d
.visit:
    movzx   edx, byte [now + instruction.op]
    mov     rdi, [self + lockstep.matcher]
    mov     rsi, [self + lockstep.place]
    xor     eax, eax
    cmp     edx, OP_MATCH
    jbe     .has_state
    mov     rax, [rdi + matcher.pattern]
    mov     rax, [rax + pattern.plain_count]
    imul    rax, fresh
.has_state:
    add     eax, [now + instruction.number]
    cmp     [visits + rax * 8], rsi
    je      .next_task
    mov     [visits + rax * 8], rsi
    cmp     edx, OP_MATCH
    jbe     .wait
    cmp     edx, OP_JUMP
    ja      .choose
    je      .jump
    cmp     edx, OP_ENTER
    ja      .leave
    je      .enter
    cmp     edx, OP_SAVE
    jae     .save
    invoke  lockstep_holds, rdi, rsi, edx
    jne     .next_task
.go_on:
    add     now, instruction_size
    jmp     .visit

.enter:
    inc     fresh.d
    jmp     .go_on
.leave:
    test    fresh.d, fresh.d
    jz      .go_on
    dec     fresh.d
.jump:
    mov     now, [now + instruction.target]
    jmp     .visit

.choose:
    mov     rax, [now + instruction.target]
    add     now, instruction_size
    cmp     edx, OP_TRY_NEXT
    je      .keep_second
    xchg    rax, now
.keep_second:
    mov     [top + task.where], rax
    mov     [top + task.value], fresh
    add     top, task_size
    jmp     .visit

.save:
    mov     rax, [now + instruction.value]
    lea     rax, [source + way.groups + rax + IS_UNDO]
    mov     rcx, [rax - IS_UNDO]
    mov     [rax - IS_UNDO], rsi
    mov     [top + task.where], rax
    mov     [top + task.value], rcx
    add     top, task_size
    jmp     .go_on

.wait:
    mov     rdi, [self + lockstep.new_end]
    mov     rcx, [self + lockstep.way_bytes]
    add     [self + lockstep.new_end], rcx
    mov     [rdi + way.now], now
.next_group:
    movdqu  xmm0, [source + rcx - span_size]
    movdqu  [rdi + rcx - span_size], xmm0
    sub     rcx, span_size
    cmp     rcx, way.groups
    ja      .next_group
.next_task:
    cmp     top, [self + lockstep.tasks]
    je      .done
    sub     top, task_size
    mov     now, [top + task.where]
    mov     fresh, [top + task.value]
    test    now.b, IS_UNDO
    jz      .visit
    mov     [now - IS_UNDO], fresh
    jmp     .next_task
.done:
    restore
    ret
endproc

; lockstep_holds: look at a place.
;   in:    rdi = matcher*; rsi = the place; edx = an OP from OP_START to OP_INSIDE
;   out:   the zero flag, set if it is as that wants
proc lockstep_holds
    cmp     edx, OP_LINE_END
    ja      .edge
    je      .line_end
    cmp     edx, OP_END
    je      .end
    cmp     rsi, [rdi + matcher.text]
    ret

.line_end:
    lea     rax, [rsi + 1]
    cmp     rax, [rdi + matcher.limit]
    jne     .end
    cmp     byte [rsi], LF
    ret
.end:
    cmp     rsi, [rdi + matcher.limit]
    ret

.edge:
    push    rdx
    call    character_is_edge
    pop     rdx
    add     eax, edx
    cmp     eax, OP_INSIDE
    ret
endproc
