; The searches of simd/seek.inc with AVX-512. They are called for a few bytes at a time, so they
; keep to the registers from zmm16 on, which need no vzeroupper.

%include "include/macros.inc"
%include "simd/seek.inc"
%include "simd/seek/loops.inc"

; For vpternlog, with the operands A, B and C.
EITHER_UNLIKE equ (0xf0 | 0xaa) ^ 0xcc  ; (A | C) ^ B
ANY           equ 0xf0 | 0xcc | 0xaa

section .rodata
align 8, db 0
seek_bits: db 1, 2, 4, 8, 16, 32, 64, 128

%macro leave_vectors 0
%endmacro

%macro set_load 0
    vbroadcasti64x4 zmm16, [rdx]
    vpbroadcastq zmm17, [seek_bits]
%endmacro

; A byte's upper five bits choose a byte of the set, and its lower three a bit of that. Both tables
; repeat, so the other bits of an index do not matter.
%macro set_mask 2
    vmovdqu8 zmm18, [%2]
    vpsrlw  zmm19, zmm18, 3
    vpermb  zmm18, zmm18, zmm17
    vpermb  zmm19, zmm19, zmm16
    vptestmb k1, zmm18, zmm19
    kmovq   %1, k1
%endmacro

%macro needle_load 0
    needle_offsets
    vpbroadcastd zmm16, [rdx + needle.folds]
    vpbroadcastd zmm17, [rdx + needle.folds + 4]
    vpbroadcastd zmm18, [rdx + needle.folds + 8]
    vpbroadcastd zmm19, [rdx + needle.values]
    vpbroadcastd zmm20, [rdx + needle.values + 4]
    vpbroadcastd zmm21, [rdx + needle.values + 8]
%endmacro

%macro needle_mask 2
    vmovdqu8 zmm22, [%2 + r8]
    vmovdqu8 zmm23, [%2 + r9]
    vmovdqu8 zmm24, [%2 + r10]
    vpternlogd zmm22, zmm19, zmm16, EITHER_UNLIKE
    vpternlogd zmm23, zmm20, zmm17, EITHER_UNLIKE
    vpternlogd zmm24, zmm21, zmm18, EITHER_UNLIKE
    vpternlogd zmm22, zmm23, zmm24, ANY
    vptestnmb k1, zmm22, zmm22
    kmovq   %1, k1
%endmacro

define_searches set, avx512
define_searches needle, avx512
define_each avx512
