; Matching in linear time and fixed memory, as Thompson and Pike did: all ways through the plain
; program advance together, one character at a time. They are listed in the order in which Perl
; would try them, and of two that reach one state at one place only the first goes on.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/pattern/lockstep.inc"

variable lockstep_room_size, 8          ; for the largest pattern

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
