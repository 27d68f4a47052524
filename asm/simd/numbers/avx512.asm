; Reading decimal numbers with AVX-512.

%include "include/macros.inc"

VECTOR equ 64

%include "simd/numbers/kernel.inc"

; numbers_narrow_avx512: read numbers of up to 6 decimals.
;   in:    as numbers.inc says
proc numbers_narrow_avx512
    numbers_kernel finish_narrow, narrow_bits, take_whole_numbers
endproc

; numbers_wide_avx512: read numbers of up to 18 decimals.
;   in:    as numbers.inc says
proc numbers_wide_avx512
    numbers_kernel finish_wide, wide_bits
endproc
