; Arithmetic on arrays with AVX-512.

%include "include/macros.inc"

VECTOR equ 64

%include "simd/arithmetic/kernel.inc"

section .rodata
align VECTOR, db 0
lanes unit_inverse, dq, UNIT_INVERSE

%macro multiply 3
    vpmullq %1, %2, %3
    vpmullq %1, %1, [unit_inverse]
    vpsraq  %1, %1, UNIT_SHIFT
%endmacro

; arithmetic_add_avx512: add.
;   in:    as arithmetic.inc says
proc arithmetic_add_avx512
    each_pair vpaddq
endproc

; arithmetic_subtract_avx512: subtract.
;   in:    as arithmetic.inc says
proc arithmetic_subtract_avx512
    each_pair vpsubq
endproc

; arithmetic_multiply_avx512: multiply.
;   in:    as arithmetic.inc says
proc arithmetic_multiply_avx512
    each_pair multiply
endproc
