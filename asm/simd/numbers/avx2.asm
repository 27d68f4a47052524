; Reading decimal numbers into fixed point with AVX2, four at a time.
;
; Each number has a 64-bit lane of every vector. Its text is shifted twice, so that
; each digit has a fixed weight whatever the number's length: the whole part to the
; end of one word, and the mark to the start of the next. For "-12.5" in "-12.5,xyz":
;
;   text       - 1 2 . 5 , x y
;   before     1 1 1 . . . . .     below the first mark: (marks - 1) & ~marks
;   whole      0 0 0 0 0 0 1 2     less '0', without the minus, shifted up by 5 bytes
;   fraction   0 5 0 0 0 0 0 0     shifted down by 3 bytes, and cut off after 2
;
; Multiplying and adding neighbours then gives pairs, fours and eights of digits. A
; wide number has two more words of fraction. No branch depends on a number's sign
; or length.

%include "include/macros.inc"
%include "simd/numbers.inc"

LANES     equ 4
EACH_BYTE equ 0x0101010101010101

NARROW_DECIMALS equ 6
WIDE_DECIMALS   equ 18
WIDE_ONE        equ 1_000_000_000_000_000_000

; lanes LABEL, DIRECTIVE, VALUES...: a constant with the same 8 bytes in every lane.
%macro lanes 3+
%1: times LANES %2 %3
%endmacro

section .rodata
align 32, db 0
lanes all_ones,        dq, -1
lanes bits_of_bytes,   dq, 8 * EACH_BYTE
lanes bits_of_byte,    dq, 8
lanes bits_of_word,    dq, 64
lanes first_byte,      dq, 0xff
lanes minus_sign,      dq, '-'
lanes minus_as_digit,  dq, ('-' - '0') & 0xff
lanes zero_digits,     dq, '0' * EACH_BYTE
lanes nines,           dq, 9 * EACH_BYTE
lanes mark_and_nines,  dq, 9 * EACH_BYTE - 9
lanes narrow_bits,     dq, 8 * (1 + NARROW_DECIMALS)
lanes wide_bits,       dq, 8 * (1 + WIDE_DECIMALS)
lanes low_half,        dq, 0xffffffff
lanes tens,            db, 10, 1, 10, 1, 10, 1, 10, 1
lanes hundreds,        dw, 100, 1, 100, 1
lanes ten_thousands,   dw, 10_000, 1, 10_000, 1
lanes three_digits,    db, 10, 1, 1, 0, 0, 0, 0, 0
lanes three_pairs,     dw, 10, 1, 0, 0
lanes a_thousand,      dq, 1000
lanes a_million,       dq, 1_000_000
lanes five_to_the_11,  dq, 48_828_125
lanes one_low,         dq, WIDE_ONE & 0xffffffff
lanes one_high,        dq, WIDE_ONE >> 32
; The fraction of a narrow number has only six digits after its mark.
lanes six_tens,        db, 10, 1, 10, 1, 10, 1, 1, 0
lanes six_hundreds,    dw, 100, 1, 10, 1
eight_and_six: times 2 dw 10_000, 1, 10_000, 1, 1000, 1, 1000, 1
; Moves the first byte of each lane to a byte of its own, within a half.
first_bytes: db 0, 8, -1, -1
             times 12 db -1
             db -1, -1, 0, 8
             times 12 db -1

; A 128-bit half of eights is two whole parts and two fractions. This pairs them up.
PAIR_UP equ 0b11_01_10_00

; load_words EVEN, ODD, OFFSET: the two words at an offset of each text, whose
; addresses are in r9, r10, r11 and rax. Clobbers `spare`.
%macro load_words 3
    vmovdqu spare.x, [r9 + %3]
    vinserti128 %2, spare, [r11 + %3], 1
    vmovdqu spare.x, [r10 + %3]
    vinserti128 spare, spare, [rax + %3], 1
    vpunpcklqdq %1, %2, spare
    vpunpckhqdq %2, %2, spare
%endmacro

; take_fraction WORD, NEXT, ZEROS, LIMITS: shift a word and the next down past the
; whole part, and keep `left` bits of the result as digits. Marks any that is above
; its limit as wrong. Clobbers `spare`.
%macro take_fraction 4
    vpsrlvq %1, %1, before
    vpsllvq spare, %2, rest
    vpor    %1, %1, spare
    vpsubb  %1, %1, %3
    vpsllvq spare, ones, left
    vpandn  %1, spare, %1
    vpsubusb spare, %1, [%4]
    vpor    wrong, wrong, spare
%endmacro

; join_fours DIGITS, WEIGHTS, WEIGHTS: turn each lane's 8 digits into two numbers.
%macro join_fours 1-3 tens, hundreds
    vpmaddubsw %1, %1, [%2]
    vpmaddwd %1, %1, [%3]
%endmacro

; join_eights FIRST, SECOND, WEIGHTS: leave in each lane of FIRST its own 8 digits as a
; 32-bit number, and those of SECOND above.
%macro join_eights 3
    vpackusdw %1, %1, %2
    vpmaddwd %1, %1, [%3]
    vpshufd %1, %1, PAIR_UP
%endmacro

%macro finish_narrow 0
    take_fraction first, second, mark_and_zeros, mark_and_nines
    join_fours first, six_tens, six_hundreds
    join_eights whole, first, eight_and_six
    vpsrlq  first, whole, 32
    vpmuludq whole, whole, [a_million]
    vpaddq  whole, whole, first
    vpxor   whole, whole, negative
    vpsubq  whole, whole, negative
    vmovdqu [list + number_list.values + index * 8], whole
%endmacro

%macro finish_wide 0
    load_words third, fourth, 16
    take_fraction first, second, mark_and_zeros, mark_and_nines
    vpsubusw left, left, [bits_of_word]
    take_fraction second, third, [zero_digits], nines
    vpsubusw left, left, [bits_of_word]
    take_fraction third, fourth, [zero_digits], nines
    join_fours first
    join_fours second
    join_fours third, three_digits, three_pairs
    join_eights whole, first, ten_thousands
    join_eights second, second, ten_thousands

    ; The 18 decimals are 7, 8 and 3 digits: first * 10^11 + second * 10^3 + third.
    vpsrlq  first, whole, 32
    vpmuludq first, first, [five_to_the_11]
    vpsllq  first, first, 11
    vpmuludq second, second, [a_thousand]
    vpaddq  first, first, third
    vpaddq  first, first, second

    ; Add whole * 10^18 by long multiplication, in halves of 32 bits.
    vpmuludq second, whole, [one_low]
    vpmuludq whole, whole, [one_high]
    vpaddq  first, first, second        ; both are below 2^60
    vpsrlq  second, first, 32
    vpaddq  whole, whole, second
    vpand   first, first, [low_half]
    vpsllq  second, whole, 32
    vpor    first, first, second
    vpsrlq  whole, whole, 32

    ; Negating carries into the upper word only if the lower is 0.
    vpcmpeqq second, first, zeros
    vpand   second, second, negative
    vpxor   first, first, negative
    vpsubq  first, first, negative
    vpxor   whole, whole, negative
    vpsubq  whole, whole, second
    vpunpcklqdq second, first, whole
    vpunpckhqdq third, first, whole
    lea     rax, [index + index]
    vmovdqu [list + number_list.values + rax * 8], second.x
    vmovdqu [list + number_list.values + rax * 8 + 16], third.x
    vextracti128 [list + number_list.values + rax * 8 + 32], second, 1
    vextracti128 [list + number_list.values + rax * 8 + 48], third, 1
%endmacro

; numbers_kernel FINISH, MOST_BITS: a kernel's body.
%macro numbers_kernel 2
    alias   list,           rdi
    alias   count,          rsi
    alias   index,          rcx
    alias   declined,       r8
    alias   first,          ymm0        ; the words of the texts
    alias   second,         ymm1
    alias   third,          ymm2
    alias   fourth,         ymm3
    alias   whole,          ymm4
    alias   before,         ymm5        ; the bits before the mark,
    alias   rest,           ymm6        ; 64 less those,
    alias   left,           ymm7        ; and the bits from the mark on
    alias   negative,       ymm8
    alias   wrong,          ymm9
    alias   spare,          ymm10
    alias   marks,          ymm11
    alias   mark_and_zeros, ymm12
    alias   doubtful,       ymm13       ; the value of `left` that is declined
    alias   zeros,          ymm14
    alias   ones,           ymm15

    save    texts=r8

    movzx   edx, dl
    vmovd   marks.x, edx
    vpbroadcastb marks, marks.x
    mov     rax, '0' * EACH_BYTE - '0'
    or      rax, rdx
    vmovq   mark_and_zeros.x, rax
    vpbroadcastq mark_and_zeros, mark_and_zeros.x
    shl     ecx, 3
    vmovd   doubtful.x, ecx
    vpbroadcastq doubtful, doubtful.x
    vpxor   zeros, zeros, zeros
    vmovdqa ones, [all_ones]

    ; The lanes beyond the count read the first text again.
    mov     rax, [texts + text_list.starts]
    mov     index, count
    jmp     .check_filled
.fill:
    mov     [texts + text_list.starts + index * 8], rax
    inc     index
.check_filled:
    test    index.b, LANES - 1
    jnz     .fill
    xor     index.d, index.d
    xor     declined.d, declined.d

align 32
.next_four:
    mov     r9, [texts + text_list.starts + index * 8]
    mov     r10, [texts + text_list.starts + index * 8 + 8]
    mov     r11, [texts + text_list.starts + index * 8 + 16]
    mov     rax, [texts + text_list.starts + index * 8 + 24]
    load_words first, second, 0
    vpmovzxdq left, [texts + text_list.sizes + index * 4]
    vpsllq  left, left, 3

    vpcmpeqb spare, first, marks
    vpaddq  before, spare, ones
    vpandn  before, spare, before
    vpand   before, before, [bits_of_bytes]
    vpsadbw before, before, zeros
    vpminud before, before, left
    vpsubq  left, left, before
    vmovdqa rest, [bits_of_word]
    vpsubq  rest, rest, before

    vpand   negative, first, [first_byte]
    vpcmpeqq negative, negative, [minus_sign]
    vpsubb  whole, first, [zero_digits]
    vpand   spare, negative, [minus_as_digit]
    vpxor   whole, whole, spare
    vpsllvq whole, whole, rest

    ; There must be a digit before the mark, and not too many after it.
    vpsubusb wrong, whole, [nines]
    vpand   spare, negative, [bits_of_byte]
    vpcmpgtq spare, before, spare
    vpxor   spare, spare, ones
    vpor    wrong, wrong, spare
    vpcmpgtd spare, left, [%2]
    vpor    wrong, wrong, spare
    vpcmpeqq spare, left, doubtful
    vpor    wrong, wrong, spare

    vpsubusb spare, left, [bits_of_byte]
    vpsrlq  spare, spare, 3
    vpshufb spare, spare, [first_bytes]
    vextracti128 third.x, spare, 1
    vpor    spare.x, spare.x, third.x
    vmovd   [list + number_list.decimals + index], spare.x

    join_fours whole
    %1
    vptest  wrong, wrong
    jnz     .some_wrong
.advance:
    add     index, LANES
    cmp     index, count
    jb      .next_four
    mov     rax, declined
    vzeroupper
    restore
    ret

.some_wrong:
    vpcmpeqq wrong, wrong, zeros
    vmovmskpd edx, wrong
    xor     edx, (1 << LANES) - 1
.next_wrong:
    tzcnt   eax, edx
    add     eax, index.d
    cmp     rax, count
    jae     .advance
    mov     [list + number_list.declined + declined], al
    inc     declined
    blsr    edx, edx
    jnz     .next_wrong
    jmp     .advance
%endmacro

; numbers_narrow_avx2: read numbers of up to 6 decimals.
;   in:  rdi = number_list*; rsi = how many; dl = the mark; ecx = the decimals to decline;
;        r8 = text_list*
;   out: as numbers.inc says
proc numbers_narrow_avx2
    numbers_kernel finish_narrow, narrow_bits
endproc

; numbers_wide_avx2: read numbers of up to 18 decimals.
;   in:  as numbers_narrow_avx2
;   out: as numbers.inc says
proc numbers_wide_avx2
    numbers_kernel finish_wide, wide_bits
endproc
