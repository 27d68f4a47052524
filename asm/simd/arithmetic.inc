; Adding and multiplying two arrays of signed numbers in units of 10^-6. All kernels have one contract:
;   in:    rdi = the array of results; rsi = how many, above 0; rdx, rcx = the arrays of operands.
;          The ARITHMETIC_SPARE elements after each array may be overwritten: those after an
;          operand, with its first element
;   out:   rax, rdx = the *reach* of each operand: x XOR 2x, ORed over its elements. If bit N is
;          the highest that is set, all lie from -2^N to 2^N - 1
;
; Nothing checks a single result. The reaches tell afterwards whether all are right.
;
; A product must have at most 6 decimals, so that dividing it by 10^6 leaves no rest. Such a
; division needs only the low 64 bits: by 5^6 it is a multiplication, and by 2^6 a shift.

%ifndef SIMD_ARITHMETIC_INC
%define SIMD_ARITHMETIC_INC

ARITHMETIC_SPARE equ 8

; Sums and differences are right, and within 2^62, if neither N is above this.
SUM_REACH     equ 61
; Products are right if the two N together are not above this.
PRODUCT_REACH equ 76

UNIT_SHIFT   equ 6
UNIT_INVERSE equ 0x790f_b656_68c2_6139  ; times 5^6, it is 1 in 64 bits

extern arithmetic_add_sse2, arithmetic_add_avx2, arithmetic_add_avx512
extern arithmetic_subtract_sse2, arithmetic_subtract_avx2, arithmetic_subtract_avx512
extern arithmetic_multiply_sse2, arithmetic_multiply_avx2, arithmetic_multiply_avx512

%endif
