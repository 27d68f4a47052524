; Finding the values outside a range.

%include "include/macros.inc"
%include "simd/ranges.inc"

; ranges_outside_sse2: one at a time, since SSE2 compares no 64-bit numbers. Counted from the
; least and without a sign, a value below the range is above it.
;   in:    as ranges.inc says
proc ranges_outside_sse2
    alias   values, rdi
    alias   index,  rsi
    alias   flags,  rdx
    alias   least,  rcx
    alias   span,   r8
    sub     span, least
    jl      .empty
.next_value:
    mov     rax, [values + (index - 1) * 8]
    sub     rax, least
    cmp     span, rax
    sbb     eax, eax
    mov     [flags + index - 1], al
    dec     index
    jnz     .next_value
    ret

.empty:
    mov     byte [flags + index - 1], 0xff
    dec     index
    jnz     .empty
    ret
endproc

; outside VECTOR, OFFSET: mark which of four values are outside. Clobbers ymm4.
%macro outside 2
    vmovdqu ymm4, [values + (index + %2) * 8]
    vpcmpgtq %1, least, ymm4
    vpcmpgtq ymm4, ymm4, greatest
    vpor    %1, %1, ymm4
%endmacro

; ranges_outside_avx2: sixteen at a time. Packing works within the halves of a vector, and leaves
;   0 1 4 5 8 9 c d | 2 3 6 7 a b e f
; so the two halves are interleaved at the end.
;   in:    as ranges.inc says
proc ranges_outside_avx2
    alias   values,   rdi
    alias   count,    rsi
    alias   flags,    rdx
    alias   index,    rax
    alias   least,    ymm5
    alias   greatest, ymm6
    vmovq   least.x, rcx
    vpbroadcastq least, least.x
    vmovq   greatest.x, r8
    vpbroadcastq greatest, greatest.x
    xor     index.d, index.d
.next_sixteen:
    outside ymm0, 0
    outside ymm1, 4
    outside ymm2, 8
    outside ymm3, 12
    vpackssdw ymm0, ymm0, ymm1
    vpackssdw ymm2, ymm2, ymm3
    vpackssdw ymm0, ymm0, ymm2
    vpacksswb ymm0, ymm0, ymm0
    vextracti128 xmm1, ymm0, 1
    vpunpcklwd xmm0, xmm0, xmm1
    vmovdqu [flags + index], xmm0
    add     index, RANGES_STEP
    cmp     index, count
    jb      .next_sixteen
    vzeroupper
    ret
endproc
