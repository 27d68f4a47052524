; The challenge's kernel for AVX2: the values and the keys' sizes, 32 rows at a time.
;
; A row's tail is its last eight bytes, in which the value is right-aligned. With CR LF the
; tail is taken a byte earlier, and so ends with the CR. The tails are transposed, so that
; each of their last seven bytes gets a vector, with a byte for each row:
;
;   row            third  second  first  units  point  tenths  ending
;   Berlin;-12.3     ;      -       1      2      .      3       \n
;   Hamburg;8.9      r      g       ;      8      .      9       \n
;   Oslo;-0.4        o      ;       -      0      .      4       \n
;
; If `first` is a digit from 1 to 9, it gives the tens, and `second` and `third` move up.
; If `first` is then a minus, `second` moves up. Then `first` must be the semicolon.

%include "include/macros.inc"
%include "simd/challenge/avx2.inc"

TAIL_SIZE equ 8

; For vpermq: the low halves of both lanes, then their high halves.
LOW_HALVES_FIRST equ 0b11_01_10_00

; every_byte LABEL, VALUE: a vector constant.
%macro every_byte 2
%1: times VECTOR db %2
%endmacro

section .rodata
align VECTOR, db 0
every_byte ones,        1
every_byte nines,       9
every_byte zero_digits, '0'
every_byte points,      '.'
every_byte minus_signs, '-'
every_byte semicolons,  ';'
every_byte least_bytes, -128
every_byte long_sizes,  LONG_KEY_SIZE

; Adding tens_to_top makes '1' to '9' the nine greatest signed bytes, 119 to 127.
every_byte tens_to_top, 127 - '9'
every_byte below_tens,  127 - 9

; For vpshufb, which looks up a digit by its low four bits.
times_ten: times 2 db 0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0

; The upper and the lower word of an addend.
weights: times 16 db 10 << (COUNT_BITS - 16), 1 << (COUNT_BITS - 16)
one_row: times 16 dw 1

; The transposition leaves rows 0-3, 8-11, 16-19 and 24-27 in the low lane, and the others
; in the high one. With this, vpermd puts them in order.
row_order: dd 0, 4, 1, 5, 2, 6, 3, 7

; load_tails NUMBER, ROW: the tails of rows ROW and ROW + 4, into a vector. Clobbers rax.
%macro load_tails 2
    movzx   eax, word [ends + (%2 + 1) * 2]
    vmovq   xmm%1, [tails + rax]
    movzx   eax, word [ends + (%2 + 5) * 2]
    vinserti128 ymm%1, ymm%1, [tails + rax], 1
%endmacro

; load_eight FRONT, BACK, ROW: load eight tails, and begin to transpose them. With a, b, c
; and d for the four rows of a lane:
;
;   FRONT   a0 b0 c0 d0  a1 b1 c1 d1  a2 b2 c2 d2  a3 b3 c3 d3
;   BACK    a4 b4 c4 d4  a5 b5 c5 d5  a6 b6 c6 d6  a7 b7 c7 d7
;
; Clobbers rax, ymm8 and ymm9.
%macro load_eight 3
    load_tails 8, %3
    load_tails 9, %3 + 1
    vpunpcklbw %2, ymm8, ymm9
    load_tails 8, %3 + 2
    load_tails 9, %3 + 3
    vpunpcklbw ymm8, ymm8, ymm9
    vpunpcklwd %1, %2, ymm8
    vpunpckhwd %2, %2, ymm8
%endmacro

; interleave A, B, C, D: of four FRONTs or BACKs, leave their first two dwords in ymm8 and
; ymm9, and their last two in ymm0 and D.
%macro interleave 4
    vpunpckldq ymm8, %1, %2
    vpunpckhdq ymm0, %1, %2
    vpunpckldq ymm9, %3, %4
    vpunpckhdq %4, %3, %4
%endmacro

; store_addends INTERLEAVE, ROW: the addends of 16 rows, from the low or the high halves of
; the lanes. For -12.3, the bytes -12 and -3 give the word -123 << 4, and below it goes a 1.
; Expects the weights in ymm2, and one_row in ymm3.
%macro store_addends 2
    %1      ymm0, units, tenths
    vpmaddubsw ymm0, ymm2, ymm0
    vpunpcklwd ymm1, ymm3, ymm0
    vpunpckhwd ymm0, ymm3, ymm0
    vmovdqa [self + batch.addends + (row + %2) * 4], ymm1
    vmovdqa [self + batch.addends + (row + %2 + 8) * 4], ymm0
%endmacro

; challenge_values_avx2: decode the values of a batch.
;   in:    rdi = batch*
;   out:   batch.addends, .key_sizes, .short_sizes and .is_long; in .left, the rows
;          that are not well-formed; eax = the longest key's size; edx = 1 if any key is short
;   reads: 9 bytes before the first row, and 8 after the last
proc challenge_values_avx2
    alias   self,        rdi
    alias   tails,       rsi    ; plus an offset from batch.ends, a tail
    alias   row,         rdx
    alias   ends,        r8
    alias   bits,        r9     ; plus a field of bits in batch, these rows' part of it
    alias   ahead,       r10
    alias   sizes,       ymm0
    alias   third,       ymm1
    alias   second,      ymm2
    alias   first,       ymm3
    alias   units,       ymm4
    alias   cuts,        ymm4   ; minus the bytes that a row has besides its key
    alias   point,       ymm5
    alias   wrong,       ymm5   ; not 0 where a check has failed
    alias   tenths,      ymm6
    alias   ending,      ymm7
    alias   has_tens,    ymm8   ; -1 or 0
    alias   is_negative, ymm9
    alias   short_size,  ymm10
    alias   zero,        ymm11
    alias   any_short,   ymm12
    alias   longest,     ymm13
    alias   line_ends,   ymm14
    alias   least_cuts,  ymm15

    mov     rcx, [self + batch.crlf]
    mov     tails, [self + batch.origin]
    sub     tails, TAIL_SIZE - 1
    sub     tails, rcx
    lea     eax, [LF + rcx * (CR - LF)]
    vmovd   line_ends.x, eax
    vpbroadcastb line_ends, line_ends.x
    mov     eax, -LEAST_VALUE_SIZE
    sub     eax, ecx
    vmovd   least_cuts.x, eax
    vpbroadcastb least_cuts, least_cuts.x
    vpbroadcastb short_size, [self + batch.short_key_size]
    vpxor   zero, zero, zero
    vmovdqa any_short, zero
    vmovdqa longest, zero
    begin_prefetch 0
    lea     ends, [self + batch.ends]
    mov     bits, self
    xor     row.d, row.d

align 32
.next_rows:
    load_eight ymm0, ymm4, 0
    load_eight ymm1, ymm5, 8
    prefetcht0 [ahead + row * VALUES_PREFETCH]
    load_eight ymm2, ymm6, 16
    load_eight ymm3, ymm7, 24
    prefetcht0 [ahead + row * VALUES_PREFETCH + CACHE_LINE]
    interleave ymm0, ymm1, ymm2, ymm3
    vpunpckhqdq third, ymm8, ymm9
    vpunpcklqdq second, ymm0, ymm3
    vpunpckhqdq first, ymm0, ymm3
    interleave ymm4, ymm5, ymm6, ymm7
    vpunpcklqdq units, ymm8, ymm9
    vpunpckhqdq point, ymm8, ymm9
    vpunpcklqdq tenths, ymm0, ymm7
    vpunpckhqdq ending, ymm0, ymm7

    ; The last four bytes are always a digit, the point, a digit and the line end.
    vpsubb  units, units, [zero_digits]
    vpsubb  tenths, tenths, [zero_digits]
    vpmaxub ymm0, units, tenths
    vpsubusb ymm0, ymm0, [nines]
    vpxor   wrong, point, [points]
    vpxor   ending, ending, line_ends
    vpor    wrong, wrong, ymm0
    vpor    wrong, wrong, ending

    ; Going backwards, there may be tens, which join the units.
    vpaddb  has_tens, first, [tens_to_top]
    vpcmpgtb has_tens, has_tens, [below_tens]
    vmovdqa ymm0, [times_ten]
    vpshufb ymm0, ymm0, first
    vpand   ymm0, ymm0, has_tens
    vpaddb  units, units, ymm0
    vpblendvb first, first, second, has_tens
    vpblendvb second, second, third, has_tens

    ; Then there may be a minus, and there must be the semicolon.
    vpcmpeqb is_negative, first, [minus_signs]
    vpblendvb first, first, second, is_negative
    vpxor   first, first, [semicolons]
    vpor    wrong, wrong, first

    vpor    ymm0, is_negative, [ones]
    vpsignb units, units, ymm0
    vpsignb tenths, tenths, ymm0
    vmovdqa ymm2, [weights]
    vmovdqa ymm3, [one_row]
    store_addends vpunpcklbw, 0
    store_addends vpunpckhbw, 16

    ; A row that failed a check gets a cut of -128, which no size survives.
    vpaddb  cuts, least_cuts, has_tens
    vpaddb  cuts, cuts, is_negative
    vpcmpeqb ymm0, wrong, zero
    vmovdqa ymm1, [least_bytes]
    vpblendvb cuts, ymm1, cuts, ymm0
    vmovdqa ymm1, [row_order]
    vpermd  cuts, ymm1, cuts

    ; A key's size is its row's plus the cut, or 0 unless that is from 1 to LONG_KEY_SIZE.
    ; Saturation keeps the sizes of very long rows out of that range.
    vmovdqu sizes, [ends + 2]
    vmovdqu ymm1, [ends + 2 + VECTOR]
    vpsubw  sizes, sizes, [ends]
    vpsubw  ymm1, ymm1, [ends + VECTOR]
    vpacksswb sizes, sizes, ymm1
    vpermq  sizes, sizes, LOW_HALVES_FIRST
    vpaddsb sizes, sizes, cuts
    vpcmpgtb ymm1, sizes, [long_sizes]
    vpandn  sizes, ymm1, sizes
    vpmaxsb sizes, sizes, zero
    vmovdqa [self + batch.key_sizes + row], sizes
    vpmaxub longest, longest, sizes

    vpcmpeqb ymm1, sizes, zero
    vpmovmskb eax, ymm1
    mov     [bits + batch.left], eax
    vpcmpgtb ymm1, sizes, short_size
    vpmovmskb eax, ymm1
    mov     [bits + batch.is_long], eax
    vpandn  sizes, ymm1, sizes
    vmovdqa [self + batch.short_sizes + row], sizes
    vpor    any_short, any_short, sizes

    add     ends, VECTOR * 2
    add     bits, VECTOR / 8
    add     row.d, VECTOR
    cmp     row.d, BATCH_ROWS
    jb      .next_rows

    ; Fold the greatest byte of `longest` into its lowest.
    vextracti128 xmm0, longest, 1
    vpmaxub longest.x, longest.x, xmm0
    %assign half 8
    %rep 4
        vpsrldq xmm0, longest.x, half
        vpmaxub longest.x, longest.x, xmm0
        %assign half half / 2
    %endrep
    vpextrb eax, longest.x, 0
    xor     edx, edx
    vptest  any_short, any_short
    setnz   dl
    ret
endproc
