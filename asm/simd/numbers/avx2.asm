; Reading decimal numbers with AVX2.

%include "include/macros.inc"

VECTOR equ 32

%include "simd/numbers/kernel.inc"

; numbers_narrow_avx2: read numbers of up to 6 decimals.
;   in:    as numbers.inc says
proc numbers_narrow_avx2
    numbers_kernel finish_narrow, narrow_bits, take_whole_numbers
endproc

; numbers_wide_avx2: read numbers of up to 18 decimals.
;   in:    as numbers.inc says
proc numbers_wide_avx2
    numbers_kernel finish_wide, wide_bits
endproc
