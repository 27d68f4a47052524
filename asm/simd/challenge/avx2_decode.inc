; Decoding with AVX2: eight rows, half a group, become keys, addends and hashes.
; The macros are the steps, in order; avx2.asm names their registers.
;
; The method is that of avx512_decode.inc, which explains it. Here the
; loads do the crossing of lanes: a vector takes 16 bytes from each of two rows
; that are four apart. A column of words takes two vectors, the low one for rows
; 0, 1, 4 and 5, and the high one for the rest. Masks are dwords of -1 or 0.

; Where a value lies in the tail, for one kind of line end.
struc ending
    .shift:      resq 4     ; in bits, to bring the byte after the value to the top
    .zero:       resd 8     ; the top four bytes then, for 0.0
    .value_size: resd 8
endstruc

; every_dword LABEL, VALUE: a vector constant.
%macro every_dword 2
%1: times 8 dd %2
%endmacro

; vpcmpgtd is signed, so ranges are moved to start at the least dword.
LEAST_DWORD equ 0x80000000

section .rodata
align 32, db 0
endings:
    times 4 dq 0
    times 8 db "0.0", LF
    times 8 dd LEAST_VALUE_SIZE
    times 4 dq 8
    times 8 db "0.0", CR
    times 8 dd LEAST_VALUE_SIZE + 1
spread_low:    times 2 dq 0x0000000000000000, 0x0404040404040404
spread_high:   times 2 dq 0x0808080808080808, 0x0c0c0c0c0c0c0c0c
first_bytes:   times 4 db 0, 1, 2, 3, 4, 5, 6, 7
second_bytes:  times 4 db 8, 9, 10, 11, 12, 13, 14, 15
third_bytes:   times 4 db 16, 17, 18, 19, 20, 21, 22, 23
digit_limits:  times 8 db 9, 0, 9, 0
digit_weights: times 8 db 10, 0, 1, 100
word_weights:  times 16 dw 1
every_dword move_tens,     LEAST_DWORD - ('1' << 24)
every_dword beyond_tens,   LEAST_DWORD + (9 << 24)
every_dword top_digit,     0x0f << 24
every_dword eights,        8
every_dword ones,          1
every_dword minus_signs,   '-'
every_dword semicolons,    ';'
every_dword short_size,    SHORT_KEY_SIZE

; The seeds and the cache's shape, as vectors on the stack.
struc spread
    .first_seeds:   resb 32
    .second_seeds:  resb 32
    .third_seeds:   resb 32
    .bucket_factor: resb 32
    .bucket_shift:  resb 32
    .home_factor:   resb 32
    .home_shift:    resb 32
    .home_mask:     resb 32
endstruc

; load_two FRONT, BACK, ROW: rows ROW and ROW + 4; their tails and first words
; into vector FRONT, their second and third into BACK. Clobbers rax.
%macro load_two 3
    movzx   eax, word [ends + (%3) * 2]
    vmovdqu xmm%1, [tails + rax]
    vmovdqu xmm%2, [tails + rax + 16]
    movzx   eax, word [ends + (%3 + 4) * 2]
    vinserti128 ymm%1, ymm%1, [tails + rax], 1
    vinserti128 ymm%2, ymm%2, [tails + rax + 16], 1
%endmacro

; decode_load ROW: load eight rows into ymm0 to ymm7, and pick their values out
; of the tails, each of which came with the next row. Leaves the last offset in rax.
%macro decode_load 1
    load_two 0, 4, %1
    load_two 1, 5, %1 + 1
    load_two 2, 6, %1 + 2
    load_two 3, 7, %1 + 3
    vextracti128 xmm9, ymm0, 1
    movzx   eax, word [ends + (%1 + 8) * 2]
    vinserti128 ymm9, ymm9, [tails + rax], 1

    vpunpcklqdq ymm8, ymm1, ymm2
    vpunpcklqdq ymm9, ymm3, ymm9
    vpsllvq ymm8, ymm8, [shape + ending.shift]
    vpsllvq ymm9, ymm9, [shape + ending.shift]
    vshufps front, ymm8, ymm9, EVEN_LANES
    vshufps units, ymm8, ymm9, ODD_LANES

    vpmovzxwd key_sizes, [ends + (%1 + 1) * 2]
    vpmovzxwd ymm8, [ends + %1 * 2]
    vpsubd  key_sizes, key_sizes, ymm8
    vpsubd  key_sizes, key_sizes, [shape + ending.value_size]
%endmacro

; step_back MASK: where the mask is set, drop a byte from `front` and from the key.
%macro step_back 1
    vpaddd  key_sizes, key_sizes, %1
    vpand   ymm8, %1, [eights]
    vpsllvd front, front, ymm8
%endmacro

; decode_values ROW: check and convert the values, which gives the keys' sizes.
%macro decode_values 1
    ; Less "0.0", the digits must be at most 9, and the point and the line end 0.
    vpsubb  units, units, [shape + ending.zero]
    vpminub ymm8, units, [digit_limits]
    vpcmpeqd well_formed, ymm8, units

    ; Going backwards, there may be tens. They take the line end's place.
    vpaddd  ymm8, front, [move_tens]
    vpcmpgtd has_tens, tens_limit, ymm8
    vpand   ymm8, front, [top_digit]
    vpand   ymm8, ymm8, has_tens
    vpor    units, units, ymm8
    step_back has_tens

    ; Then there may be a minus, and there must be the semicolon.
    vpsrld  ymm8, front, 24
    vpcmpeqd is_negative, ymm8, [minus_signs]
    step_back is_negative
    vpsrld  ymm8, front, 24
    vpcmpeqd ymm8, ymm8, [semicolons]
    vpand   well_formed, well_formed, ymm8

    vpmaddubsw addends, units, [digit_weights]
    vpmaddwd addends, addends, [word_weights]
    vpxor   addends, addends, is_negative
    vpsubd  addends, addends, is_negative
    vpslld  addends, addends, COUNT_BITS
    vpor    addends, addends, [ones]
    vmovdqa [self + batch.key_sizes + (row + %1) * 4], key_sizes
    vmovdqa [self + batch.addends + (row + %1) * 4], addends

    ; Rows without a short key get hash 0 and addend 0, which harms no entry.
    vpminud ymm8, key_sizes, [short_size]
    vpcmpeqd ymm8, ymm8, key_sizes
    vpandn  ymm9, ymm8, well_formed
    vpand   is_short, ymm8, well_formed
    vmovmskps eax, ymm9
    mov     [row_bits + batch.is_long + %1 / 8], al
    vmovmskps eax, is_short
    mov     [fresh + group.is_short + %1 / 8], al
    vpand   addends, addends, is_short
    vmovdqa [fresh + group.addends + %1 * 4], addends
%endmacro

; finish_word VECTOR, NAME, LANE: zero what lies beyond each key in a column,
; store the column, and multiply it by its seeds. Expects the sizes in ymm9.
%macro finish_word 3
    vpcmpgtb ymm10, ymm9, [%2_bytes]
    vpand   %1, %1, ymm10
    vmovdqa [fresh + group.%2 + (%3) * 8], %1
    vpmaddwd %1, %1, [rsp + spread.%2_seeds]
%endmacro

; finish_keys LANE, SPREAD, FRONT, FRONT, BACK, BACK: transpose and store four
; keys. The first FRONT is left with the two halves of each hash.
%macro finish_keys 6
    vpshufb ymm9, key_sizes, [%2]
    vpunpckhqdq %3, %3, %4
    vpunpcklqdq %4, %5, %6
    vpunpckhqdq %5, %5, %6
    finish_word %3, first, %1
    finish_word %4, second, %1
    finish_word %5, third, %1
    vpaddd  %3, %3, %4
    vpaddd  %3, %3, %5
%endmacro

; decode_keys ROW: store the keys, and their buckets and places.
%macro decode_keys 1
    finish_keys %1, spread_low, ymm0, ymm1, ymm4, ymm5
    finish_keys %1 + 4, spread_high, ymm2, ymm3, ymm6, ymm7
    vshufps ymm8, ymm0, ymm2, EVEN_LANES
    vshufps ymm9, ymm0, ymm2, ODD_LANES
    vpaddd  ymm8, ymm8, ymm9
    vpand   ymm8, ymm8, is_short
    vpmulld ymm9, ymm8, [rsp + spread.bucket_factor]
    vpmulld ymm8, ymm8, [rsp + spread.home_factor]
    vpsrlvd ymm0, ymm9, [rsp + spread.bucket_shift]
    vpsrlvd ymm8, ymm8, [rsp + spread.home_shift]
    vpand   ymm8, ymm8, [rsp + spread.home_mask]
    vmovdqa [fresh + group.buckets + %1 * 4], ymm0

    ; The top bit of a bucket's number is still the sign of its product.
    vpermd  ymm1, ymm0, [self + batch.few_displacements]
    vpermd  ymm2, ymm0, [self + batch.few_displacements + 32]
    vblendvps ymm1, ymm1, ymm2, ymm9
    vpxor   ymm8, ymm8, ymm1
    vmovdqa [fresh + group.places + %1 * 4], ymm8
%endmacro
