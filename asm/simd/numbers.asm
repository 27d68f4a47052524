; Reading short numbers with SSE2 and AVX2: one algorithm at two widths.
;
; Each number has a 64-bit lane, and ends with it. Read one at a time, a number
; is a chain of some fifty dependent cycles; here four share one, and no branch
; depends on a sign or a size. For "-12.5":
;
;   text      ? ? ? - 1 2 . 5
;   digits    0 0 0 0 1 2 0 5       all else cleared
;   whole     1 1 1 1 1 1 0 0       the mark's lowest bit, less 1
;   closed    0 0 0 0 1 2 5 0       the rest moves down over the mark: 1250, 2 places

%include "include/macros.inc"
%include "simd/numbers.inc"

LANE equ 8
EACH_BYTE equ 0x0101010101010101

; lanes LABEL, VALUE: a constant with VALUE in every lane.
%macro lanes 2
%1: times NUMBERS_AT_ONCE dq %2
%endmacro

section .rodata
align NUMBERS_AT_ONCE * LANE, db 0
lanes   all_ones, EACH_BYTE
lanes   all_nines, 9 * EACH_BYTE
lanes   all_zero_digits, '0' * EACH_BYTE
lanes   all_minuses, '-' * EACH_BYTE
lanes   bytes_after, 0x0001020304050607
lanes   bytes_from, 0x0102030405060708
lanes   last_byte, 0xff << 56
lanes   lane_size, LANE * EACH_BYTE
lanes   oversize, 0x0001000100010001 * (LANE + 1)
lanes   tens, 0x0001000100010001 * (10 << 8 | 1)
lanes   hundreds, 0x0000000100000001 * (1 << 16 | 100)
lanes   ten_thousand, 10_000
lanes   minus_one, -1
; For each decimal mark: itself, and the other wherever that is not ambiguous.
lanes   point_marks, "........"
lanes   point_others, ",,,,.,,,"
lanes   comma_marks, ",,,,,,,,"
lanes   comma_others, "....,..."

; op INSTRUCTION, RESULT, A, B: the three-operand form, at either width. RESULT is not B.
%macro op 4
    %if WIDTH == 32
        v%1     %2, %3, %4
    %else
        %ifnidn %2, %3
            movdqa  %2, %3
        %endif
        %1      %2, %4
    %endif
%endmacro

; numbers_kernel WIDTH, VECTOR: a kernel's body, for registers of that size and name.
%macro numbers_kernel 2
    %assign WIDTH %1
    alias   words,   rdi
    alias   sizes,   rsi
    alias   count,   rdx
    alias   marks,   rax
    alias   text,    %{2}0
    alias   size,    %{2}1
    alias   present, %{2}2
    alias   minus,   %{2}3
    alias   mark,    %{2}4
    alias   wrong,   %{2}5
    alias   whole,   %{2}6
    alias   other,   %{2}7
    alias   zeros,   %{2}8

    lea     marks, [point_marks]
    lea     r8, [comma_marks]
    cmp     cl, ','
    cmove   marks, r8
    op      pxor, zeros, zeros, zeros

.next_vector:
    ; Every byte of a lane gets the size, cut off at one too many.
    %if WIDTH == 32
        vmovdqu text, [words]
        vpmovzxwq size, [sizes]
        vpshuflw size, size, 0
        vpshufhw size, size, 0
    %else
        movdqu  text, [words]
        movd    size, [sizes]
        punpcklwd size, size
        pshufd  size, size, 0b01010000
    %endif
    op      pmaxsw, size, size, zeros
    op      pminsw, size, size, [oversize]
    op      pmullw, size, size, [all_ones]
    op      pcmpgtb, present, size, [bytes_after]
    op      pcmpgtb, wrong, size, [lane_size]

    op      pcmpeqb, size, size, [bytes_from]
    op      pcmpeqb, minus, text, [all_minuses]
    op      pand, minus, minus, size
    op      pcmpeqb, mark, text, [marks]
    op      pcmpeqb, other, text, [marks + point_others - point_marks]
    op      por, mark, mark, other
    op      pand, mark, mark, present

    ; All other bytes must be digits, and so must the last.
    op      pxor, present, present, minus
    op      pxor, present, present, mark
    op      psubb, text, text, [all_zero_digits]
    op      pand, text, text, present
    op      psubusb, other, text, [all_nines]
    op      por, wrong, wrong, other
    op      pandn, present, present, [last_byte]
    op      por, wrong, wrong, present

    ; Subtracting 1 leaves a second mark standing.
    op      pand, mark, mark, [all_ones]
    op      paddq, whole, mark, [minus_one]
    op      pand, mark, mark, whole
    op      por, wrong, wrong, mark
    op      pandn, other, whole, text
    op      psrlq, other, other, 8
    op      pand, text, text, whole
    op      por, text, text, other

    ; Neighbours join: digits to pairs, pairs to fours, fours to the number.
    op      pmullw, text, text, [tens]
    op      psrlw, text, text, 8
    op      pmaddwd, text, text, [hundreds]
    op      psrlq, other, text, 32
    op      pmuludq, text, text, [ten_thousand]
    op      paddd, text, text, other

    ; Negating in 32 bits leaves the upper half free for the places.
    op      pand, minus, minus, [all_ones]
    op      psadbw, minus, minus, zeros
    op      psubd, other, zeros, minus
    op      pxor, text, text, other
    op      paddd, text, text, minus

    op      pandn, whole, whole, [all_ones]
    op      psadbw, whole, whole, zeros
    op      psadbw, wrong, wrong, zeros
    op      psllq, wrong, wrong, 4
    op      por, whole, whole, wrong
    op      psllq, whole, whole, short_number.places * 8
    op      por, text, text, whole
    %if WIDTH == 32
        vmovdqu [words], text
    %else
        movdqu  [words], text
    %endif
    add     words, WIDTH
    add     sizes, WIDTH / LANE * 2
    sub     count, WIDTH / LANE
    ja      .next_vector
%endmacro

; numbers_read_sse2: read short numbers, two at a time.
;   in:  rdi = words, rsi = sizes, rdx = how many, cl = the decimal mark
;   out: as numbers.inc says
proc numbers_read_sse2
    numbers_kernel 16, xmm
    ret
endproc

; numbers_read_avx2: read short numbers, four at a time.
;   in:  rdi = words, rsi = sizes, rdx = how many, cl = the decimal mark
;   out: as numbers.inc says
proc numbers_read_avx2
    numbers_kernel 32, ymm
    vzeroupper
    ret
endproc
