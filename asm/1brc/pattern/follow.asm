; Following a way of lockstep.asm through the instructions that take no character.
;
; A state is an instruction, and how many of the loops around it are `fresh`: have taken nothing
; in their present round. That is all that the rest of a match depends on.

%include "include/macros.inc"
%include "1brc/pattern/lockstep.inc"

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
