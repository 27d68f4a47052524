; The challenge's index for SSE2: the offsets of the line feeds, from masks of 64 bytes.
; challenge.inc has the contract.

%include "include/macros.inc"
%include "simd/challenge.inc"

STEP equ 64

section .rodata
align 16, db 0
line_feeds: times 16 db LF

; challenge_index_sse2: find the line feeds of a batch.
;   in:    rdi = batch*; rsi = bytes after its origin
;   out:   rax = line feeds found
;   reads: 63 bytes past the end
proc challenge_index_sse2
    alias   self,   rdi
    alias   size,   rsi
    alias   origin, r8
    alias   offset, r9
    alias   count,  rax
    alias   marks,  rdx

    mov     origin, [self + batch.origin]
    mov     offset.d, 1
    xor     count.d, count.d
.next_step:
    xor     marks.d, marks.d
    %assign part 0
    %rep STEP / 16
        movdqu  xmm0, [origin + offset + part * 16]
        pcmpeqb xmm0, [line_feeds]
        pmovmskb ecx, xmm0
        shl     rcx, part * 16
        or      marks, rcx
        %assign part part + 1
    %endrep
    jz      .advance
.next_mark:
    bsf     rcx, marks
    add     ecx, offset.d
    mov     [self + batch.ends + 2 + count * 2], cx
    inc     count.d
    lea     rcx, [marks - 1]
    and     marks, rcx
    jnz     .next_mark
.advance:
    add     offset.d, STEP
    cmp     count.d, BATCH_ROWS
    jae     .done
    cmp     offset.d, size.d
    jbe     .next_step
.done:
    ret
endproc
