; The searches of simd/seek.inc with AVX2.

%include "include/macros.inc"
%include "simd/seek.inc"
%include "simd/seek/loops.inc"

VECTOR equ 32

section .rodata
align 8, db 0
seek_bits:    db 1, 2, 4, 8, 16, 32, 64, 128
seek_nibbles: times 4 db 0x0f

%macro leave_vectors 0
    vzeroupper
%endmacro

; both_halves MACRO, MASK, AT: make a mask of 64 bits from two that MACRO leaves in ymm0.
%macro both_halves 3
    %1      %3
    vpmovmskb %2, ymm0
    %1      %3 + VECTOR
    vpmovmskb r11d, ymm0
    shl     r11, VECTOR
    or      %2, r11
%endmacro

%macro set_load 0
    vbroadcasti128 ymm4, [rdx]
    vbroadcasti128 ymm5, [rdx + BYTE_SET_SIZE / 2]
    vpbroadcastq ymm6, [seek_bits]
    vpbroadcastd ymm7, [seek_nibbles]
%endmacro

; A byte's top bit chooses a half of the set, the next four a byte of that, and the rest a bit.
%macro set_half 1
    vmovdqu ymm0, [%1]
    vpsrlw  ymm1, ymm0, 3
    vpand   ymm1, ymm1, ymm7
    vpshufb ymm2, ymm4, ymm1
    vpshufb ymm1, ymm5, ymm1
    vpblendvb ymm1, ymm2, ymm1, ymm0
    vpand   ymm0, ymm0, ymm7
    vpshufb ymm0, ymm6, ymm0
    vpand   ymm1, ymm1, ymm0
    vpcmpeqb ymm0, ymm0, ymm1
%endmacro

%macro set_mask 2
    both_halves set_half, %1, %2
%endmacro

%macro needle_load 0
    needle_offsets
    vpbroadcastd ymm3, [rdx + needle.folds]
    vpbroadcastd ymm4, [rdx + needle.folds + 4]
    vpbroadcastd ymm5, [rdx + needle.folds + 8]
    vpbroadcastd ymm6, [rdx + needle.values]
    vpbroadcastd ymm7, [rdx + needle.values + 4]
    vpbroadcastd ymm8, [rdx + needle.values + 8]
%endmacro

%macro needle_half 1
    vpor    ymm0, ymm3, [%1 + r8]
    vpor    ymm1, ymm4, [%1 + r9]
    vpor    ymm2, ymm5, [%1 + r10]
    vpcmpeqb ymm0, ymm0, ymm6
    vpcmpeqb ymm1, ymm1, ymm7
    vpcmpeqb ymm2, ymm2, ymm8
    vpand   ymm0, ymm0, ymm1
    vpand   ymm0, ymm0, ymm2
%endmacro

%macro needle_mask 2
    both_halves needle_half, %1, %2
%endmacro

define_searches set, avx2
define_searches needle, avx2
define_each avx2
