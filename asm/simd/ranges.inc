; Finding the values outside a range. All kernels have one contract:
;   in:    rdi = signed 64-bit values; rsi = their count, above 0; rdx = room for a byte each;
;          rcx, r8 = the least and the greatest value of the range, which may be empty
;   out:   each byte is 0xff if its value is outside, else 0
;   reads: up to the next multiple of RANGES_STEP values, and writes as many bytes
;
; The AVX2 kernel serves AVX-512 too.

%ifndef RANGES_INC
%define RANGES_INC

RANGES_STEP equ 16

extern ranges_outside_sse2, ranges_outside_avx2

%endif
