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

; The decimal logarithm of 2 is a little over LOG_TWO >> LOG_TWO_SHIFT.
LOG_TWO       equ 1233
LOG_TWO_SHIFT equ 12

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

; spread_digits FIRST, SECOND: put the digits of two numbers below PART_LIMIT into
; xmm0. Each step splits every lane into a quotient and, above it, a remainder:
;
;   quadword  |            12345678           |
;   dwords    |      1234     |      5678     |
;   words     |   12  |   34  |   56  |   78  |
;   bytes     | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 |
;
; Clobbers xmm1 and xmm2.
%macro spread_digits 2
    movq    xmm0, %1
    movq    xmm1, %2
    punpcklqdq xmm0, xmm1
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
    ; It waits in xmm3 in case it has.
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
    spread_digits whole, fraction
    ; The digits that will not be written must be zeros.
    pxor    xmm1, xmm1
    pcmpeqb xmm1, xmm0
    pmovmskb eax, xmm1
    not     ax
    lea     ecx, [decimals + PART_DIGITS]
    shr     eax, cl
    jnz     .needs_rounding

.write:
    ; The length comes from the number and not from its digits, so that the next
    ; figure need not wait for those. 1234 has 11 bits, and so 3 digits or, as it
    ; is at least 10^3, one more.
    mov     byte [cursor], '-'
    sub     cursor, sign
    or      whole.d, 1
    bsr     eax, whole.d
    inc     eax
    imul    eax, LOG_TWO
    shr     eax, LOG_TWO_SHIFT
    lea     rcx, [words_powers]
    cmp     whole, [rcx + rax * 8]
    sbb     rax, PART_DIGITS - 1        ; less than 0 by the count of leading zeros
    imul    ecx, eax, -8
    por     xmm0, [zeros]
    movq    rdx, xmm0
    shr     rdx, cl
    mov     [cursor], rdx
    add     cursor, rax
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
    ; The figure waits in xmm3 and xmm4, in case it turns out too large.
    movq    xmm3, rax
    movq    xmm4, rdx
    cmp     decimals, PART_DIGITS
    ja      .too_large
    imul    unit, rdx, NARROW_ONE
    jo      .too_large
    xor     rax, sign
    sub     rax, sign
    xor     edx, edx
    div     unit
    cmp     rax, PART_LIMIT - 1
    jae     .too_large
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
    spread_digits whole, fraction
    or      fraction, whole
    cmovz   sign, fraction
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

.too_large:
    movq    rax, xmm3
    movq    rdx, xmm4
    mov     ecx, FORM_SMALL
.large:
    push    cursor
    push    decimals
    invoke  ratio_from_form, rsi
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
    alias   scale,    r10
    alias   decimals, r11
    save    cursor=rdi
    frame   ratio_size

    mov     scale, rcx
    mov     decimals, r8
    invoke  ratio_load, rsp
    mov     [rsp + ratio.decimals], scale
    invoke  decimal_write_ratio, cursor, rsp, rdx, rcx, decimals
    restore
    ret
endproc

; decimal_write_ratio: write a figure of any size.
;   in:    rdi = FIGURE_ROOM bytes; rsi = ratio*; ecx = FORM_RATIO or FORM_ROOT; r8 = decimals
;   out:   rax = the end of the text
proc decimal_write_ratio
    alias   digits, r10
    alias   point,  r11
    save    cursor=rdi, decimals=r8
    frame   MOST_DIGITS + ROOT_WORDS * 8

    invoke  ratio_round, rsi, ecx, decimals, &[rsp + MOST_DIGITS]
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
    invoke  words_divide, rdi, rsi, PART_LIMIT * PART_LIMIT
    xor     edx, edx
    mov     ecx, PART_LIMIT
    div     rcx
    spread_digits rax, rdx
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
