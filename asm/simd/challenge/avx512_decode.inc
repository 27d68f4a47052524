; Decoding with AVX-512: 16 rows become keys, addends and hashes. The macros are
; the steps, in order; avx512.asm names their registers.
;
; One 32-byte load per row fetches the word that ends with the line feed before
; it, and its own first three words:
;
;       ;-12.3\n | Hamburg; | 8.9\nBer | lin;1.0\n
;       tail       first      second     third
;
; A transposition turns these into columns, in which every row has a lane. In a
; tail the value is right-aligned, so its parts sit at fixed bytes. Its length
; gives the name's, which masks the three key words.
;
; A column of words takes two vectors. The low one has rows 0, 1, 4, 5, 8, 9, 12
; and 13, and the high one the rest: so an in-lane shuffle, which is cheap, can
; join them into one vector of 16 dwords in row order.
;
; Two dwords are picked from each tail, and then worked on like this:
;
;                      front        units
;   picked             n ; - 1      2 . 3 \n
;   less "0.0\n"       n ; - 1      2 0 3 0       checked against 9 0 9 0
;   it has tens        0 n ; -      2 0 3 1       times 10 0 1 100, that is 123
;   it is negative     0 0 n ;                    and the top byte is the semicolon

; Which of the 16 words of a column is a row's: rows 0, 1, 2, 3 and 4 have 0, 1, 8, 9 and 2.
%define word_lane(row) (((row) & 2) * 4 + ((row) & 12) / 2 + ((row) & 1))

; pick_from_tails BYTE...: a permutation that takes four bytes from each row's
; tail. That is in the next row's lane; the last row's is put in lane 0.
%macro pick_from_tails 4
    %assign %%row 1
    %rep GROUP
        %assign %%tail word_lane(%%row % GROUP) * 8
        db      %%tail + %1, %%tail + %2, %%tail + %3, %%tail + %4
        %assign %%row %%row + 1
    %endrep
%endmacro

; pick_lanes PARITY: a permutation that takes every second 16 bytes of 128.
%macro pick_lanes 1
    %assign %%byte 0
    %rep 64
        db      (%%byte / 16) * 32 + %1 * 16 + %%byte % 16
        %assign %%byte %%byte + 1
    %endrep
%endmacro

; spread_size DWORD: a shuffle that fills two words with the low bytes of two dwords.
%macro spread_size 1
    %rep 4
        times 8 db %1 * 4
        times 8 db %1 * 4 + 4
    %endrep
%endmacro

; Where a value lies in the tail, for one kind of line end.
struc ending
    .pick_units: resb 64    ; units, point, tenths, and the byte after them
    .pick_front: resb 64    ; the four bytes before the units
    .zero:       resd GROUP ; what pick_units finds in 0.0
    .value_size: resd GROUP ; the least, with the semicolon and the line end
endstruc

section .rodata
align 64, db 0
endings:
    pick_from_tails 4, 5, 6, 7
    pick_from_tails 0, 1, 2, 3
    times GROUP db "0.0", LF
    times GROUP dd LEAST_VALUE_SIZE + 1
    pick_from_tails 3, 4, 5, 6
    pick_from_tails 0, 0, 1, 2
    times GROUP db "0.0", CR
    times GROUP dd LEAST_VALUE_SIZE + 2
pick_even_lanes: pick_lanes 0
pick_odd_lanes:  pick_lanes 1
spread_low:      spread_size 0
spread_high:     spread_size 2
byte_numbers:    db 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
                 db 16, 17, 18, 19, 20, 21, 22, 23
digit_limits:    db 9, 0, 9, 0
digit_weights:   db 10, 0, 1, 100
top_one:         dd '1' << 24
top_minus:       dd '-' << 24
top_semicolon:   dd ';' << 24
nine_tops:       dd 9 << 24
one_top:         dd 1 << 24
top_digit:       dd 0x0f << 24
one:             dd 1
one_row:         dd 1 << (32 - COUNT_BITS)
short_size:      dd SHORT_KEY_SIZE

; load_two NUMBER, ROW, ROW: the 32 bytes of two rows, into vector NUMBER.
%macro load_two 3
    movzx   eax, word [ends + (%2) * 2]
    vmovdqu ymm%1, [tails + rax]
    movzx   eax, word [ends + (%3) * 2]
    vinserti64x4 zmm%1, zmm%1, [tails + rax], 1
%endmacro

; load_four EVEN, ODD, ROW: rows ROW + 0, 1, 4 and 5, half transposed. The lanes of
; EVEN hold two tails and two second words by turns; those of ODD, first and third.
%macro load_four 3
    load_two 8, %3, %3 + 4
    load_two 9, %3 + 1, %3 + 5
    vpunpcklqdq %1, zmm8, zmm9
    vpunpckhqdq %2, zmm8, zmm9
%endmacro

; Load the group into zmm0 to zmm7.
%macro decode_low_rows 0
    load_four zmm0, zmm1, 0
    load_four zmm2, zmm3, 8
%endmacro

%macro decode_high_rows 0
    load_four zmm4, zmm5, 2
    load_four zmm6, zmm7, 10
%endmacro

; Pick the values out of the tails, and measure the rows.
%macro decode_tails 0
    movzx   eax, word [ends + GROUP * 2]
    vshufi64x2 front, zmm0, zmm2, EVEN_LANES
    vshufi64x2 zmm8, zmm4, zmm6, EVEN_LANES
    vpbroadcastq front{lane_0}, [tails + rax]
    vmovdqa64 units, [shape + ending.pick_units]
    vpermi2b units, front, zmm8
    vpermt2b front, pick_front, zmm8
    prefetch_text

    vpmovzxwd name_sizes, [ends + 2]
    vpmovzxwd zmm8, [ends]
    vpsubd  name_sizes, name_sizes, zmm8
    vpsubd  name_sizes, name_sizes, [shape + ending.value_size]
%endmacro

; top_byte_is MASK, FIRST, COUNT: is the top byte of `front` among COUNT values from FIRST on?
; The dword less FIRST << 24 is then below COUNT << 24, whatever its other bytes are.
%macro top_byte_is 3
    vpsubd  zmm8, front, [%2]{1to16}
    vpcmpltud %1, zmm8, [%3]{1to16}
%endmacro

; Less "0.0", the digits must be at most 9, and the point and the line end 0.
%macro decode_units 0
    top_byte_is has_tens, top_one, nine_tops
    vpsubb  units, units, [shape + ending.zero]
    vpminub zmm8, units, limits
    vpcmpeqd well_formed, zmm8, units
%endmacro

; Going backwards, there may be tens. They take the line end's place in `units`.
%macro decode_tens 0
    vpternlogd units{has_tens}, front, [top_digit]{1to16}, A_OR_B_AND_C
    vpslld  front{has_tens}, front, 8
    vpsubd  name_sizes{has_tens}, name_sizes, [one]{1to16}
    top_byte_is is_negative, top_minus, one_top
    vpxor   addends.x, addends.x, addends.x
    vpdpbusd addends, units, [digit_weights]{1to16}
%endmacro

; Then there may be a minus, and there must be the semicolon. vpshldd makes the addend, as
; it shifts the tenths up and a 1 in below them.
%macro decode_sign 0
    vpsubd  name_sizes{is_negative}, name_sizes, [one]{1to16}
    vpslld  front{is_negative}, front, 8
    top_byte_is well_formed{well_formed}, top_semicolon, one_top
    vpxor   xmm8, xmm8, xmm8
    vpsubd  addends{is_negative}, zmm8, addends
    vpshldd addends, addends, [one_row]{1to16}, COUNT_BITS
    vmovdqa32 [self + batch.name_sizes + row * 4], name_sizes
    vmovdqa32 [self + batch.addends + row * 4], addends
%endmacro

; finish_keys HALF, EVEN, ODD, EVEN, ODD: complete the transposition of eight
; rows, zeroing what lies beyond each key, and store the keys. The second EVEN
; is left with the two halves of each hash. Clobbers k3 to k5. For a name of 9 bytes:
;
;   column    first             second                   third
;   text      S a n _ D i e g   o ;  8  .  9  \n R  o    m  e  ;  ...
;   number    0 1 2 3 4 5 6 7   8 9  10 11 12 13 14 15   16 17 18 ...
;   key       S a n _ D i e g   o ;  0  0  0  0  0  0    0  0  0  ...   where number <= 9
%macro finish_keys 6
    vpshufb zmm9, name_sizes, [%2]
    vpcmpleub k3, first_bytes, zmm9
    vpcmpleub k4, second_bytes, zmm9
    vpcmpleub k5, third_bytes, zmm9
    vmovdqa64 zmm9, %4
    vpermt2b zmm9{k3}{z}, even_lanes, %6
    vpermt2b %3{k4}{z}, odd_lanes, %5
    vpermt2b %4{k5}{z}, odd_lanes, %6
    vmovdqa64 [newest + group.first + %1 * 64], zmm9
    vmovdqa64 [newest + group.second + %1 * 64], %3
    vmovdqa64 [newest + group.third + %1 * 64], %4
    vpmaddwd %5, zmm9, first_seeds
    vpdpwssd %5, %3, second_seeds
    vpdpwssd %5, %4, third_seeds
%endmacro

%macro decode_low_keys 0
    finish_keys 0, spread_low, zmm0, zmm1, zmm2, zmm3
%endmacro

; A row that lacks even the semicolon has a negative size, and so no short key.
%macro decode_high_keys 0
    finish_keys 1, spread_high, zmm4, zmm5, zmm6, zmm7
    vpcmpltud is_short{well_formed}, name_sizes, [short_size]{1to16}
%endmacro

; Store the group's addends, buckets and places. A row without a short key gets hash 0, and
; addend 0, by which the match knows to ignore it.
%macro decode_hashes 0
    kxorw   k5, well_formed, is_short
    kmovw   [row_bits + batch.is_long], k5
    vmovdqa32 addends{is_short}{z}, addends
    vmovdqa32 [newest + group.addends], addends

    vshufps zmm8, zmm2, zmm6, EVEN_LANES
    vshufps zmm9, zmm2, zmm6, ODD_LANES
    vpaddd  zmm8{is_short}{z}, zmm8, zmm9
    vpmulld zmm9, zmm8, [keys + lookup.bucket_factor]{1to16}
    vpmulld zmm8, zmm8, [keys + lookup.home_factor]{1to16}
    vpsrlvd zmm9, zmm9, [keys + lookup.bucket_shift]{1to16}
    vpsrlvd zmm8, zmm8, [keys + lookup.home_shift]{1to16}
    vmovdqa32 [newest + group.buckets], zmm9
    vpermd  zmm9, zmm9, [self + batch.few_displacements]
    vpternlogd zmm9, zmm8, [keys + lookup.home_mask]{1to16}, A_XOR_B_AND_C
    vmovdqa32 [newest + group.places], zmm9
%endmacro
