; Arithmetic on arrays with AVX2, which multiplies only halves of 32 bits and has no signed shift of 64.

%include "include/macros.inc"

VECTOR equ 32

%include "simd/arithmetic/kernel.inc"

section .rodata
align VECTOR, db 0
lanes unit_inverse, dq, UNIT_INVERSE
lanes shifted_sign, dq, 1 << (63 - UNIT_SHIFT)

; multiply_low FACTOR: keep the low 64 bits of `one` times a factor. Clobbers `other`.
%macro multiply_low 1
    vpshufd spare, one, 0b10_11_00_01
    vpmulld spare, spare, %1            ; each half of one by the opposite half of the other
    vpmuludq one, one, %1
    vpsrlq  other, spare, 32
    vpaddd  spare, spare, other
    vpsllq  spare, spare, 32
    vpaddq  one, one, spare
%endmacro

%macro multiply 3
    multiply_low %3
    multiply_low [unit_inverse]
    vpsrlq  %1, %2, UNIT_SHIFT
    vpxor   %1, %1, [shifted_sign]
    vpsubq  %1, %1, [shifted_sign]
%endmacro

; arithmetic_add_avx2: add.
;   in:    as arithmetic.inc says
proc arithmetic_add_avx2
    each_pair vpaddq
endproc

; arithmetic_subtract_avx2: subtract.
;   in:    as arithmetic.inc says
proc arithmetic_subtract_avx2
    each_pair vpsubq
endproc

; arithmetic_multiply_avx2: multiply.
;   in:    as arithmetic.inc says
proc arithmetic_multiply_avx2
    each_pair multiply
endproc
