; What the stages of the challenge's kernel for AVX2 share. avx2.asm has the method.

%ifndef CHALLENGE_AVX2_INC
%define CHALLENGE_AVX2_INC

%include "simd/challenge.inc"

VECTOR    equ 32
STEP_ROWS equ 8

; Selectors of vshufps.
EVEN_DWORDS equ 0b10_00_10_00
ODD_DWORDS  equ 0b11_01_11_01

; The match works out places this many rows before it needs them.
LOOK_AHEAD equ 8

; Three stages prefetch the text after the batch, so many bytes for each row, so that the
; index never waits for memory. Together they cover more than a usual batch.
VALUES_PREFETCH equ 4
KEYS_PREFETCH   equ 8
MATCH_PREFETCH  equ 8

; begin_prefetch BYTES: point `ahead` past the batch, and past the BYTES for each row that
; earlier stages have prefetched.
%macro begin_prefetch 1
    movzx   ahead.d, word [self + batch.ends + BATCH_ROWS * 2]
    add     ahead, [self + batch.origin]
    add     ahead, (%1) * BATCH_ROWS + CACHE_LINE
%endmacro

; The stages take a batch* in rdi and keep it there. They may leave vzeroupper to their caller.
extern challenge_values_avx2, challenge_keys_avx2, challenge_places_avx2
extern challenge_match_avx2, challenge_long_avx2

%endif
