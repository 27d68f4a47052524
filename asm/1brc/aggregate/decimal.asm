; Exact numbers as decimal text.
;
; Nearly every figure has at most 8 digits before the point and 8 after it. Its
; two parts are found with at most two divisions, and all 16 digits are then
; made at once in a vector. Any other figure is rounded as an integer of several
; words, whose digits come from the same vector code, 16 at a time.

%include "include/macros.inc"
%include "1brc/aggregate/decimal.inc"
%include "1brc/aggregate/shape.inc"

PART_DIGITS equ 8
PART_LIMIT  equ 100_000_000

; For any 64-bit x, x / 10^6 = (x * MILLIONTH) >> (64 + MILLIONTH_SHIFT).
MILLIONTH       equ 0x431b_de82_d7b6_34db
MILLIONTH_SHIFT equ 18

; The digits of the longest figure, in whole vectors.
MOST_DIGITS equ 160

section .rodata
align 16, db 0
; Multiplying by these and shifting right divides by 10000, 100 and 10.
by_10000:    times 2 dq (1 << 45) / 10000 + 1
by_100:      times 4 dd (1 << 19) / 100 + 1
by_10:       times 8 dw (1 << 16) / 10 + 1
times_10000: times 2 dq 10000
times_100:   times 4 dd 100
times_10:    times 8 dw 10
zeros:       times 16 db '0'

; spread_digits: turn the two quadwords of xmm0, each below PART_LIMIT, into their
; digits. Each step splits every lane into a quotient and, above it, a remainder:
;
;   quadword  |            12345678           |
;   dwords    |      1234     |      5678     |
;   words     |   12  |   34  |   56  |   78  |
;   bytes     | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 |
;
; Clobbers xmm1 and xmm2.
%macro spread_digits 0
    movdqa  xmm1, [by_10000]
    pmuludq xmm1, xmm0
    psrlq   xmm1, 45
    movdqa  xmm2, [times_10000]
    pmuludq xmm2, xmm1
    psubd   xmm0, xmm2
    psllq   xmm0, 32
    por     xmm0, xmm1

    movdqa  xmm1, [by_100]
    pmulhuw xmm1, xmm0
    psrlw   xmm1, 19 - 16
    movdqa  xmm2, [times_100]
    pmullw  xmm2, xmm1
    psubw   xmm0, xmm2
    pslld   xmm0, 16
    por     xmm0, xmm1

    movdqa  xmm1, [by_10]
    pmulhuw xmm1, xmm0
    movdqa  xmm2, [times_10]
    pmullw  xmm2, xmm1
    psubw   xmm0, xmm2
    psllw   xmm0, 8
    por     xmm0, xmm1
%endmacro

; decimal_write_form: write a figure, rounded to nearest with ties towards
; +infinity. One that rounds to zero gets no sign.
;   in:    rdi = FIGURE_ROOM bytes; rsi = ratio*; ecx = a form, with rax and rdx;
;          r8 = decimals, which a count ignores
;   out:   rax = the end of the text
proc decimal_write_form
    alias   cursor,   rdi
    alias   decimals, r8
    alias   sign,     r9
    alias   whole,    r10
    alias   unit,     r11
    alias   fraction, rax       ; as PART_DIGITS digits

    cmp     ecx, FORM_SMALL
    jne     .not_small
    mov     sign, rax
    sar     sign, 63
    cmp     rdx, 1
    jne     .quotient

    ; Try to do without division: the figure may have no more than `decimals`.
    mov     unit, rax
    xor     unit, sign
    sub     unit, sign
    movq    xmm3, rax
    mov     rax, MILLIONTH
    mul     unit
    shr     rdx, MILLIONTH_SHIFT
    mov     whole, rdx
    imul    rdx, rdx, NARROW_ONE
    sub     unit, rdx
    imul    fraction, unit, PART_LIMIT / NARROW_ONE
    cmp     whole, PART_LIMIT
    jae     .needs_rounding
    cmp     decimals, PART_DIGITS
    ja      .needs_rounding
    movq    xmm0, whole
    movq    xmm1, fraction
    punpcklqdq xmm0, xmm1
    spread_digits
    ; The digits that will not be written must be zeros.
    pxor    xmm1, xmm1
    pcmpeqb xmm1, xmm0
    pmovmskb eax, xmm1
    not     ax
    lea     ecx, [decimals + PART_DIGITS]
    mov     edx, eax
    shr     edx, cl
    jnz     .needs_rounding

.write:
    ; eax has a bit for each digit that is not 0. The whole part keeps its last digit.
    ;   digits 00001234 50000000, bits 00001111 10000000: 4 bytes are dropped
    mov     byte [cursor], '-'
    sub     cursor, sign
    or      eax, 1 << PART_DIGITS - 1
    tzcnt   eax, eax                    ; old CPUs run it as bsf, which agrees here
    por     xmm0, [zeros]
    movq    rdx, xmm0
    lea     ecx, [rax * 8]
    shr     rdx, cl
    mov     [cursor], rdx
    sub     cursor, rax
    mov     byte [cursor + PART_DIGITS], '.'
    movhps  [cursor + PART_DIGITS + 1], xmm0
    lea     rax, [cursor + PART_DIGITS + decimals]
    cmp     decimals, 1
    sbb     rax, -1                     ; the point, unless there are no decimals
    ret

.needs_rounding:
    movq    rax, xmm3
    mov     edx, 1
.quotient:
    ; With so small a divisor, remainder * 10^decimals / unit fits a word.
    movq    xmm3, rax
    movq    xmm4, rdx
    cmp     decimals, PART_DIGITS
    ja      .large_small
    imul    unit, rdx, NARROW_ONE
    jo      .large_small
    xor     rax, sign
    sub     rax, sign
    xor     edx, edx
    div     unit
    cmp     rax, PART_LIMIT - 1
    jae     .large_small
    mov     whole, rax
    lea     rcx, [words_powers]
    mov     rax, [rcx + decimals * 8]
    mul     rdx
    div     unit
    ; Round the magnitude up if the rest is above a half, or is a half and positive.
    lea     rdx, [rdx * 2 + sign]
    cmp     rdx, unit
    setge   dl
    movzx   edx, dl
    add     fraction, rdx
    mov     edx, PART_DIGITS
    sub     rdx, decimals
    imul    fraction, [rcx + rdx * 8]
    cmp     fraction, PART_LIMIT
    je      .carry
.rounded:
    movq    xmm0, whole
    movq    xmm1, fraction
    punpcklqdq xmm0, xmm1
    spread_digits
    pxor    xmm1, xmm1
    pcmpeqb xmm1, xmm0
    pmovmskb eax, xmm1
    xor     eax, 0xffff
    cmovz   sign, rax
    jmp     .write
.carry:
    inc     whole
    xor     fraction.d, fraction.d
    jmp     .rounded

.not_small:
    ja      .large
    test    ecx, ecx
    jz      .none
    xor     decimals.d, decimals.d
    cmp     rax, PART_LIMIT
    jae     .large
    mov     whole, rax
    xor     sign.d, sign.d
    xor     fraction.d, fraction.d
    jmp     .rounded
.none:
    mov     rax, cursor
    ret

.large_small:
    movq    rax, xmm3
    movq    rdx, xmm4
    mov     ecx, FORM_SMALL
.large:
    push    cursor
    push    decimals
    mov     rdi, rsi
    call    ratio_from_form
    mov     rsi, rdi
    pop     decimals
    pop     cursor
    jmp     decimal_write_ratio
endproc

; decimal_write_integer: write a signed count of units.
;   in:    rdi = FIGURE_ROOM bytes; rsi, rdx = the integer and its count of words;
;          rcx = the decimals of its unit; r8 = the decimals to write
;   out:   rax = the end of the text
proc decimal_write_integer
    alias   cursor,   rbx
    alias   scale,    r10
    alias   decimals, r11
    save    cursor
    frame   ratio_size

    mov     cursor, rdi
    mov     scale, rcx
    mov     decimals, r8
    mov     rdi, rsp
    call    ratio_load
    mov     [rsp + ratio.decimals], scale
    mov     rdi, cursor
    mov     rsi, rsp
    mov     r8, decimals
    call    decimal_write_ratio
    restore
    ret
endproc

; decimal_write_ratio: write a figure of any size.
;   in:    rdi = FIGURE_ROOM bytes; rsi = ratio*; ecx = FORM_RATIO or FORM_ROOT; r8 = decimals
;   out:   rax = the end of the text
proc decimal_write_ratio
    alias   cursor,   rbx
    alias   decimals, rbp
    alias   digits,   r10
    alias   point,    r11
    save    cursor, decimals
    frame   MOST_DIGITS + ROOT_WORDS * 8

    mov     cursor, rdi
    mov     decimals, r8
    mov     rdi, rsi
    mov     esi, ecx
    mov     rdx, decimals
    lea     rcx, [rsp + MOST_DIGITS]
    call    ratio_round
    lea     rdi, [rsp + MOST_DIGITS]
    mov     rsi, rax
    mov     rax, [rdi + rsi * 8 - 8]
    test    rax, rax
    cmovz   rdx, rax
    mov     byte [cursor], '-'
    sub     cursor, rdx

    ; The digits go backwards, until one at least stands before the point.
    mov     digits, rdi
    mov     point, rdi
    sub     point, decimals
.next_vector:
    mov     rdx, PART_LIMIT * PART_LIMIT
    call    words_divide
    xor     edx, edx
    mov     ecx, PART_LIMIT
    div     rcx
    movq    xmm0, rax
    movq    xmm1, rdx
    punpcklqdq xmm0, xmm1
    spread_digits
    por     xmm0, [zeros]
    sub     digits, 16
    movdqu  [digits], xmm0
    cmp     qword [rdi + rsi * 8 - 8], 0
    jne     .next_vector
    cmp     digits, point
    jae     .next_vector

    dec     digits
.skip_zero:
    inc     digits
    lea     rax, [digits + 1]
    cmp     rax, point
    je      .copy_whole
    cmp     byte [digits], '0'
    je      .skip_zero
.copy_whole:
    movzx   eax, byte [digits]
    mov     [cursor], al
    inc     cursor
    inc     digits
    cmp     digits, point
    jb      .copy_whole

    mov     rax, cursor
    test    decimals, decimals
    jz      .done
    mov     byte [cursor], '.'
    xor     ecx, ecx
.copy_decimals:
    movdqu  xmm0, [point + rcx]
    movdqu  [cursor + 1 + rcx], xmm0
    add     rcx, 16
    cmp     rcx, decimals
    jb      .copy_decimals
    lea     rax, [cursor + 1 + decimals]
.done:
    restore
    ret
endproc

; decimal_read: read an optional minus, digits, and optionally a point and more digits.
;   in:    rdi = text that ends with something else; rsi = RATIO_WORDS words for the
;          signed result; rdx, rcx = the most digits before and after the point;
;          r8 = the decimals of the result's unit, at least rcx
;   out:   rax = the byte after the number
;   fails: rax = 0
proc decimal_read
    alias   cursor,   rbx
    alias   scale,    rbp
    alias   negative, r12
    alias   most,     r13
    save    cursor, scale, negative, most

    xor     negative.d, negative.d
    cmp     byte [rdi], '-'
    sete    negative.b
    lea     cursor, [rdi + negative]
    mov     scale, r8
    mov     most, rcx
    mov     rdi, rsi
    pxor    xmm0, xmm0
    %assign pair 0
    %rep RATIO_WORDS / 2
        movdqu  [rdi + pair * 16], xmm0
        %assign pair pair + 1
    %endrep
    mov     esi, 1
    call    decimal_read_digits
    jae     .bad
    cmp     byte [cursor], '.'
    jne     .scale
    inc     cursor
    mov     rdx, most
    call    decimal_read_digits
    jae     .bad
    sub     scale, rax
.scale:
    mov     rdx, scale
    call    words_scale
    test    negative, negative
    jz      .done
    mov     esi, RATIO_WORDS
    call    words_negate
.done:
    mov     rax, cursor
    restore
    ret

.bad:
    xor     eax, eax
    restore
    ret
endproc

; decimal_read_digits: append digits to an unsigned number.
;   in:    rdi, rsi = the number, with zeros after it; rbx = text; rdx = the most digits
;   out:   rsi = its count of words; rbx = the byte after the digits; rax = their
;          count; the carry flag is set
;   fails: the carry flag is clear, for none or too many
proc decimal_read_digits
    alias   cursor, rbx
    alias   most,   rbp
    alias   count,  r12
    alias   group,  r13     ; digits are gathered in a word first
    save    most, count, group

    mov     most, rdx
    xor     count.d, count.d
.next_group:
    xor     group.d, group.d
    xor     edx, edx
.next_digit:
    movzx   eax, byte [cursor + rdx]
    sub     eax, '0'
    cmp     eax, 9
    ja      .has_group
    lea     group, [group * 5]
    lea     group, [rax + group * 2]
    inc     edx
    cmp     edx, WORD_DIGITS
    jb      .next_digit
.has_group:
    test    edx, edx
    jz      .done
    add     cursor, rdx
    add     count, rdx
    cmp     count, most
    ja      .done
    call    words_scale
    mov     rax, rdi
    add     [rax], group
.carry:
    lea     rax, [rax + 8]
    adc     qword [rax], 0
    jc      .carry
    inc     rsi
    call    words_trim
    jmp     .next_group
.done:
    mov     rax, count
    dec     count
    cmp     count, most
    restore
    ret
endproc
