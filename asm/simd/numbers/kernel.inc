; Reading decimal numbers into fixed point with AVX2 or AVX-512, four or eight at a time.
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

%ifndef NUMBERS_KERNEL_INC
%define NUMBERS_KERNEL_INC

%include "simd/wide.inc"
%include "simd/numbers.inc"

EACH_BYTE equ 0x0101010101010101

NARROW_DECIMALS equ 6
WIDE_DECIMALS   equ 18
WIDE_ONE        equ 1_000_000_000_000_000_000

section .rodata
align VECTOR, db 0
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
lanes ten_thousand,    dq, 10_000
lanes other_shifts,    dq, ~(64 - 8)
lanes a_thousand,      dq, 1000
lanes a_million,       dq, 1_000_000
lanes five_to_the_11,  dq, 48_828_125
lanes one_low,         dq, WIDE_ONE & 0xffffffff
lanes one_high,        dq, WIDE_ONE >> 32
; The fraction of a narrow number has only six digits after its mark.
lanes six_tens,        db, 10, 1, 10, 1, 10, 1, 1, 0
lanes six_hundreds,    dw, 100, 1, 10, 1
eight_and_six: times VECTOR / 16 dw 10_000, 1, 10_000, 1, 1000, 1, 1000, 1
; Moves the first byte of each lane to a byte of its own, within a half.
first_bytes: db 0, 8, -1, -1
             times 12 db -1
             db -1, -1, 0, 8
             times 12 db -1

; A 128-bit half of eights is two whole parts and two fractions. This pairs them up.
PAIR_UP equ 0b11_01_10_00

; load_words EVEN, ODD, OFFSET: the two words at an offset of each text. Clobbers `spare` and rax.
%macro load_words 3
    load_texts %2, texts + text_list.starts + index * 8, 2, %3
    load_texts spare, texts + text_list.starts + index * 8 + 8, 2, %3
    vpunpcklqdq %1, %2, spare
    %ifnidn %1, %2
        vpunpckhqdq %2, %2, spare
    %endif
%endmacro

; take_fraction WORD, NEXT, ZEROS, LIMITS: shift a word and the next down past the
; whole part, and keep `left` bits of the result as digits. Marks any that is above
; its limit as wrong. Clobbers `spare`.
%macro take_fraction 4
    vpsrlvq %1, %1, before
    vpsllvq spare, %2, rest
    v_or    %1, %1, spare
    vpsubb  %1, %1, %3
    vpsllvq spare, ones, left
    v_andn  %1, spare, %1
    vpsubusb spare, %1, [%4]
    v_or    wrong, wrong, spare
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
    v_xor   whole, whole, negative
    vpsubq  whole, whole, negative
    v_move  [list + number_list.values + index * 8], whole
%endmacro

%macro finish_wide 0
    load_words third, fourth, 16
    take_fraction first, second, mark_and_zeros, mark_and_nines
    vpsubusw left, left, [bits_of_word]
    take_fraction second, third, [zero_digits], nines
    vpsubusw left, left, [bits_of_word]
    take_fraction third, fourth, [zero_digits], nines
    v_move  word_bits, [bits_of_word]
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
    v_and   first, first, [low_half]
    vpsllq  second, whole, 32
    v_or    first, first, second
    vpsrlq  whole, whole, 32

    ; Negating carries into the upper word only if the lower is 0.
    v_equal q, second, first, zeros
    v_and   second, second, negative
    v_xor   first, first, negative
    vpsubq  first, first, negative
    v_xor   whole, whole, negative
    vpsubq  whole, whole, second
    vpunpcklqdq second, first, whole
    vpunpckhqdq third, first, whole
    lea     rax, [index + index]
    lea     rax, [list + number_list.values + rax * 8]
    %assign %%part 0
    %rep    VECTOR / 16
        v_extract [rax + %%part * 32], second, %%part
        v_extract [rax + %%part * 32 + 16], third, %%part
        %assign %%part %%part + 1
    %endrep
%endmacro

; take_whole_numbers: many columns have only digits, and at most 8. Those take a shorter loop,
; up to the first vector that has any other text.
%macro take_whole_numbers 0
align 32
.next_whole:
    load_words whole, whole, 0
    vpmovzxdq left, [texts + text_list.sizes + index * 4]
    vpsllq  left, left, 3
    vpsubq  rest, word_bits, left
    vpsubb  whole, whole, [zero_digits]
    vpsllvq whole, whole, rest
    vpsubusb wrong, whole, [nines]
    v_and   rest, rest, [other_shifts]
    v_or    wrong, wrong, rest
    v_test  wrong
    jnz     .next_vector
    join_fours whole
    vpsrlq  first, whole, 32
    vpmuludq whole, whole, [ten_thousand]
    vpaddq  whole, whole, first
    vpmuludq whole, whole, [a_million]
    v_move  [list + number_list.values + index * 8], whole
    mov     qword [list + number_list.decimals + index], 0
    add     index, LANES
    cmp     index, count
    jb      .next_whole
    jmp     .done
%endmacro

; numbers_kernel FINISH, MOST_BITS[, PRELUDE]: a kernel's body.
%macro numbers_kernel 2-3
    alias   list,           rdi
    alias   count,          rsi
    alias   index,          rcx
    alias   declined,       r8
    alias   first,          vector(0)        ; the words of the texts
    alias   second,         vector(1)
    alias   third,          vector(2)
    alias   fourth,         vector(3)
    alias   word_bits,      vector(3)        ; 64, but for while `fourth` is in use
    alias   whole,          vector(4)
    alias   before,         vector(5)        ; the bits before the mark,
    alias   rest,           vector(6)        ; 64 less those,
    alias   left,           vector(7)        ; and the bits from the mark on
    alias   negative,       vector(8)
    alias   wrong,          vector(9)
    alias   spare,          vector(10)
    alias   marks,          vector(11)
    alias   mark_and_zeros, vector(12)
    alias   doubtful,       vector(13)       ; the value of `left` that is declined
    alias   zeros,          vector(14)
    alias   ones,           vector(15)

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
    v_xor   zeros, zeros, zeros
    v_move  ones, [all_ones]

    ; The lanes beyond the count read the first text again.
    vpbroadcastq spare, [texts + text_list.starts]
    v_move  [texts + text_list.starts + count * 8], spare
    xor     index.d, index.d
    xor     declined.d, declined.d
    v_move  word_bits, [bits_of_word]
    %3

align 32
.next_vector:
    load_words first, second, 0
    vpmovzxdq left, [texts + text_list.sizes + index * 4]
    vpsllq  left, left, 3

    v_equal b, spare, first, marks
    vpaddq  before, spare, ones
    v_andn  before, spare, before
    v_and   before, before, [bits_of_bytes]
    vpsadbw before, before, zeros
    vpminud before, before, left
    vpsubq  left, left, before
    vpsubq  rest, word_bits, before

    v_and   negative, first, [first_byte]
    v_equal q, negative, negative, [minus_sign]
    vpsubb  whole, first, [zero_digits]
    v_and   spare, negative, [minus_as_digit]
    v_xor   whole, whole, spare
    vpsllvq whole, whole, rest

    ; There must be a digit before the mark, and not too many after it. A difference that
    ; cannot fall below 0 shows by how much either is missed.
    vpsubusb wrong, whole, [nines]
    v_and   spare, negative, [bits_of_byte]
    vpaddq  spare, spare, [bits_of_byte]
    vpsubusw spare, spare, before
    v_or    wrong, wrong, spare
    vpsubusw spare, left, [%2]
    v_or    wrong, wrong, spare
    v_equal q, spare, left, doubtful
    v_or    wrong, wrong, spare

    vpsubusb spare, left, [bits_of_byte]
    vpsrlq  spare, spare, 3
    %if     VECTOR == 32
        vpshufb spare, spare, [first_bytes]
        vextracti128 third.x, spare, 1
        vpor    spare.x, spare.x, third.x
        vmovd   [list + number_list.decimals + index], spare.x
    %else
        vpmovqb [list + number_list.decimals + index], spare
    %endif

    join_fours whole
    %1
    v_test  wrong
    jnz     .some_wrong
.advance:
    add     index, LANES
    cmp     index, count
    jb      .next_vector
.done:
    mov     rax, declined
    vzeroupper
    restore
    ret

.some_wrong:
    %if     VECTOR == 32
        vpcmpeqq wrong, wrong, zeros
        vmovmskpd edx, wrong
        xor     edx, (1 << LANES) - 1
    %else
        kmovb   edx, k1
    %endif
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

%endif
