; Studying a fast program, so that matching can pass over the ways that must fail.
;
; Each instruction learns the bytes at which a match may go on from it. A choice then takes only
; a way that fits the next byte. A run looks for its end only where its sequel fits: in \S+ port,
; that is nowhere within the run, and in .* from, at the needle of " from".

%include "include/macros.inc"
%include "1brc/pattern/program.inc"

variable the_seekers, seekers_size

%macro list_ways 3
    db      %3
%endmacro
section .rodata
study_ways:
    each_op list_ways

; study_program: fill in all that the program needs but for its needles.
;   in:    rdi = pattern*; rsi = the end of its fast program
proc study_program
    save    self=rdi, limit=rsi, current
    mov     current, [self + pattern.program]
.next_seed:
    invoke  study_seed, current
    add     current, instruction_size
    cmp     current, limit
    jb      .next_seed
.spread:
    invoke  study_spread, [self + pattern.program], limit
    test    eax, eax
    jnz     .spread

    mov     current, [self + pattern.program]
.next_run:
    movzx   eax, byte [current + instruction.op]
    sub     eax, OP_GREEDY
    cmp     eax, OP_LAZY - OP_GREEDY
    ja      .advance
    invoke  study_run, current
.advance:
    add     current, instruction_size
    cmp     current, limit
    jb      .next_run

    invoke  study_pass_marks, [self + pattern.program]
    cmp     byte [rax + instruction.op], OP_START
    sete    [self + pattern.is_anchored]
    cmp     dword [rax + instruction.most], UNBOUNDED
    jne     .done
    mov     rax, [rax + instruction.value]
    mov     [self + pattern.leading_run], rax
.done:
    restore
    ret
endproc

; study_pass_marks: find the first instruction that is not the end of a group.
;   in:    rdi = instruction*
;   out:   rax = that one or a later one
;   keeps: all else
proc study_pass_marks
    lea     rax, [rdi - instruction_size]
.next_instruction:
    add     rax, instruction_size
    cmp     byte [rax + instruction.op], OP_MARK
    je      .next_instruction
    cmp     byte [rax + instruction.op], OP_SAVE
    je      .next_instruction
    ret
endproc

; study_seed: give an instruction the first bytes that it takes itself.
;   in:    rdi = instruction*
proc study_seed
    movzx   eax, byte [rdi + instruction.op]
    cmp     eax, OP_LITERAL
    je      .literal
    cmp     eax, OP_MATCH
    jb      .class
    pcmpeqb xmm0, xmm0
    pcmpeqb xmm1, xmm1
    je      .any
    cmp     eax, OP_END
    je      .end
    cmp     eax, OP_LINE_END
    jne     .done
    bts     dword [rdi + instruction.firsts], LF
    jmp     .end

.literal:
    movzx   eax, byte [rdi + instruction.bytes]
    bts     [rdi + instruction.firsts], eax
    xor     al, [rdi + instruction.folds]
    bts     [rdi + instruction.firsts], eax
    jmp     needles_probe

.class:
    mov     rax, [rdi + instruction.value]
    movdqu  xmm0, [rax + class.firsts]
    movdqu  xmm1, [rax + class.firsts + 16]
    movdqa  [rdi + instruction.firsts], xmm0
    movdqa  [rdi + instruction.firsts + 16], xmm1
    ret

.any:
    movdqa  [rdi + instruction.firsts], xmm0
    movdqa  [rdi + instruction.firsts + 16], xmm1
.end:
    mov     byte [rdi + instruction.may_end], 1
.done:
    ret
endproc

; take_firsts SOURCE: add another instruction's first bytes to those of `current`.
%macro take_firsts 1
    %assign %%at instruction.firsts
    %rep    FIRSTS_SIZE / 16
        movdqa  xmm0, [current + %%at]
        movdqa  xmm1, [%1 + %%at]
        por     xmm1, xmm0
        movdqa  [current + %%at], xmm1
        pcmpeqb xmm0, xmm1
        pand    unchanged, xmm0
        %assign %%at %%at + 16
    %endrep
%endmacro

; study_spread: give each instruction the first bytes of those that it may go on to.
;   in:    rdi, rsi = the start and end of the program
;   out:   eax = 0 if that added none
proc study_spread
    alias   current,   rsi
    alias   ways,      rcx
    alias   unchanged, xmm2
    pcmpeqb unchanged, unchanged
    lea     r8, [study_ways]
.previous_instruction:
    sub     current, instruction_size
    movzx   eax, byte [current + instruction.op]
    movzx   ways.d, byte [r8 + rax]
    test    ways.d, GOES_TARGET
    jz      .check_next
    mov     rax, [current + instruction.target]
    take_firsts rax
.check_next:
    test    ways.d, GOES_NEXT
    jnz     .take_next
    cmp     dword [current + instruction.most], 0
    je      .advance
    cmp     dword [current + instruction.least], 0
    jne     .advance
.take_next:
    take_firsts current + instruction_size
.advance:
    cmp     current, rdi
    ja      .previous_instruction
    pmovmskb eax, unchanged
    xor     eax, 0xffff
    ret
endproc

; study_run: choose how a run finds its ends.
;   in:    rdi = instruction*
proc study_run
    alias   self,   rsi
    alias   sequel, rax
    alias   kernel, rdx                 ; the one that searches forwards
    mov     self, rdi

    ; A run of blanks or signs is mostly one byte long. A loop over bytes then lets the processor
    ; guess its end, where a vector's answer would be waited for.
    mov     rcx, [self + instruction.value]
    mov     rax, [character_words]
    mov     rdx, [character_words + 8]
    and     rax, [rcx + class.firsts]
    and     rdx, [rcx + class.firsts + 8]
    or      rax, rdx
    lea     rax, [seek_set_first_sse2]
    cmovnz  rax, [the_seekers + seekers.set_first]
    mov     [self + instruction.measure], rax

    invoke  study_pass_marks, &[self + instruction_size]
    mov     ecx, [self + instruction.least]
    cmp     ecx, [self + instruction.most]
    je      .whole
    mov     rcx, [self + instruction.value]
    movdqu  xmm0, [rcx + class.firsts]
    movdqu  xmm1, [rcx + class.firsts + 16]
    pand    xmm0, [sequel + instruction.firsts]
    pand    xmm1, [sequel + instruction.firsts + 16]
    por     xmm0, xmm1
    pxor    xmm1, xmm1
    pcmpeqb xmm0, xmm1
    pmovmskb ecx, xmm0
    inc     cx
    jz      .whole

    lea     kernel, [the_seekers + seekers.set_first]
    lea     rdi, [sequel + instruction.firsts]
    mov     ecx, 1
    cmp     byte [sequel + instruction.op], OP_LITERAL
    jne     .has_sought
    lea     kernel, [the_seekers + seekers.needle_first]
    lea     rdi, [sequel + instruction.needle]
    mov     rcx, [sequel + instruction.length]
.has_sought:
    mov     [self + instruction.sought], rdi
    mov     [self + instruction.length], rcx
    cmp     byte [self + instruction.op], OP_LAZY
    je      .has_kernel
    cmp     byte [sequel + instruction.op], OP_MATCH
    je      .whole
    add     kernel, seekers.set_last - seekers.set_first
.has_kernel:
    mov     kernel, [kernel]
    mov     [self + instruction.seek], kernel
    ret

.whole:
    mov     byte [self + instruction.op], OP_WHOLE_RUN
    ret
endproc
