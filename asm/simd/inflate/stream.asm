; The loop over a stream's items: a block's header, some stored bytes, or a token.
;
; The input may end anywhere, even within a header. So that no decoder has to mind
; that, each reads on into the padding. If an item turns out to have taken a bit from
; there, it is undone, with any error that it met, and is read again by the next call.

%include "include/macros.inc"
%include "simd/inflate/parts.inc"

section .rodata
; For each phase, the routine that reads an item. It returns 0 to go on, or why to stop.
item_readers:
    offsets inflate_header, inflate_stored, inflate_token, inflate_end_block

; inflate_run: be a kernel.
;   in:    as inflate.inc says; rcx = the fast loop
proc inflate_run
    save    self=rdi, input=rsi, fast_loop=rcx, old_position, old_output, old_phase

    add     rdx, input
    mov     [self + inflater.input_end], rdx
    mov     rax, [self + inflater.position]
    and     eax, 7
    lea     rax, [input * 8 + rax]
    mov     [self + inflater.position], rax
.next_item:
    mov     old_phase, [self + inflater.phase]
    cmp     old_phase, PHASE_TOKENS
    jne     .general
    invoke  fast_loop, self
.general:
    mov     old_position, [self + inflater.position]
    mov     old_output, [self + inflater.output]
    mov     eax, INFLATE_FULL
    cmp     old_output, [self + inflater.limit]
    jae     .stop
    offset_at rax, item_readers, old_phase
    invoke  rax, self
    imul    rdx, [self + inflater.input_end], 8
    cmp     [self + inflater.position], rdx
    ja      .undo
    test    rax, rax
    jz      .next_item
.stop:
    mov     rdx, [self + inflater.position]
    shr     rdx, 3
    sub     rdx, input
    restore
    ret

.undo:
    mov     [self + inflater.position], old_position
    mov     [self + inflater.output], old_output
    mov     [self + inflater.phase], old_phase
    mov     eax, INFLATE_STARVED
    jmp     .stop
endproc

; inflate_stored: copy as much of a stored block as there is input and room for.
;   in:    rdi = inflater*, at a whole byte
;   out:   rax = 0, or INFLATE_STARVED
proc inflate_stored
    alias   self, r8
    alias   size, rcx

    mov     self, rdi
    mov     size, [self + inflater.stored_left]
    jrcxz   .ended
    mov     rsi, [self + inflater.position]
    shr     rsi, 3
    mov     rax, [self + inflater.input_end]
    sub     rax, rsi
    jz      .starved
    cmp     size, rax
    cmova   size, rax
    mov     rdi, [self + inflater.output]
    mov     rax, [self + inflater.limit]
    sub     rax, rdi
    cmp     size, rax
    cmova   size, rax

    sub     [self + inflater.stored_left], size
    rep movsb
    shl     rsi, 3
    mov     [self + inflater.position], rsi
    mov     [self + inflater.output], rdi
    xor     eax, eax
    ret

.ended:
    mov     qword [self + inflater.phase], PHASE_END
    xor     eax, eax
    ret

.starved:
    mov     eax, INFLATE_STARVED
    ret
endproc

; inflate_end_block: go on to the next block, or after the last to the next stream.
;   in:    rdi = inflater*
;   out:   rax = 0, or INFLATE_ENDED
proc inflate_end_block
    mov     qword [rdi + inflater.phase], PHASE_HEADER
    xor     eax, eax
    cmp     [rdi + inflater.is_last], eax
    je      .done
    pass_to_byte rdi
    mov     eax, INFLATE_ENDED
.done:
    ret
endproc
