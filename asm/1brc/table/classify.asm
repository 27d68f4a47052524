; Choosing the loops for a batch of keys, by the size of its longest.

%use ifunc
%include "include/macros.inc"
%include "1brc/table/hash.inc"

; keys_classify: set the class of a batch.
;   in:  rdi = key_batch*, with its sizes and count
proc keys_classify
    push    rdi
    invoke  keys_longest, [rdi + key_batch.sizes], [rdi + key_batch.count]
    pop     rdi
    sub     eax, 1
    adc     eax, 0                      ; the empty key is of the first class too
    shr     eax, ilog2e(KEY_STEP)
    mov     ecx, KEY_CLASSES
    cmp     eax, ecx
    cmova   eax, ecx
    mov     [rdi + key_batch.class], rax
    ret
endproc

; keys_longest: find the largest of some sizes.
;   in:  rdi = their 32-bit sizes; rsi = how many, at least 1
;   out: rax = it, but at most 32,767
proc keys_longest
    alias   sizes, rdi
    alias   left,  rsi
    alias   most,  xmm0

    ; Packing saturates the sizes at 32,767, and gives words, for which SSE2 has a maximum.
    pxor    most, most
    jmp     .check_eight
.next_eight:
    movdqu  xmm1, [sizes + left * 4]
    movdqu  xmm2, [sizes + left * 4 + 16]
    packssdw xmm1, xmm2
    pmaxsw  most, xmm1
.check_eight:
    sub     left, 8
    jae     .next_eight
    add     left, 8
    jz      .fold
.next_one:
    movd    xmm1, [sizes + (left - 1) * 4]
    packssdw xmm1, xmm1
    pmaxsw  most, xmm1
    dec     left
    jnz     .next_one

.fold:
    pshufd  xmm1, most, 0b01_00_11_10
    pmaxsw  most, xmm1
    pshuflw xmm1, most, 0b01_00_11_10
    pmaxsw  most, xmm1
    pshuflw xmm1, most, 0b10_11_00_01
    pmaxsw  most, xmm1
    pextrw  eax, most, 0
    ret
endproc
