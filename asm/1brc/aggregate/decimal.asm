; Exact numbers as decimal text.
;
; Nearly every figure has at most 12 digits before the point and 12 after it. Its two parts are
; found with at most two divisions, and their digits come from a table, three at a time. Any
; other figure is rounded as an integer of several words.

%include "include/macros.inc"
%include "1brc/aggregate/decimal.inc"
%include "1brc/aggregate/shape.inc"

; Digits are made in groups, and a part has at most two.
GROUP_DIGITS equ NARROW_DECIMALS
GROUP_LIMIT  equ NARROW_ONE
PART_DIGITS  equ 2 * GROUP_DIGITS
PART_LIMIT   equ GROUP_LIMIT * GROUP_LIMIT
ZERO_GROUP   equ "000000"

; For any 64-bit x, x / 10^6 = (x * MILLIONTH) >> (64 + MILLIONTH_SHIFT).
MILLIONTH       equ 0x431b_de82_d7b6_34db
MILLIONTH_SHIFT equ 18
; For x below GROUP_LIMIT, x / 1000 = (x * THOUSANDTH) >> 32.
THOUSANDTH      equ (1 << 32) / 1000 + 1

; Room for the digits of the longest figure, in threes of groups.
MOST_DIGITS equ 168

section .rodata
align 16, db 0
zeros: times 16 db '0'
; The three digits of each number below 1000, and a zero byte.
triples:
%assign triple 0
%rep 1000
    db      '0' + triple / 100, '0' + triple / 10 % 10, '0' + triple % 10, 0
    %assign triple triple + 1
%endrep

; group_digits REGISTER: turn a number below GROUP_LIMIT into its digits, the first one lowest.
; `table` points at the triples. Clobbers rcx and rdx.
%macro group_digits 1
    imul    rcx, %1, THOUSANDTH
    shr     rcx, 32
    imul    edx, ecx, 1000
    sub     %1, rdx
    mov     edx, [table + %1 * 4]
    mov     ecx, [table + rcx * 4]
    shl     rdx, 24
    lea     %1, [rcx + rdx]
%endmacro

; split_group NUMBER: leave its last group in a register, and put the rest in rdx. Clobbers rax.
%macro split_group 1
    mov     rax, MILLIONTH
    mul     %1
    shr     rdx, MILLIONTH_SHIFT
    imul    rax, rdx, GROUP_LIMIT
    sub     %1, rax
%endmacro

; put_first_group: write the group in rax without leading zeros, and move `cursor` past it.
; Clobbers rax, rcx and rdx.
;   digits            0  0  4  0  7  1
;   XOR "00000"       .  .  x  .  x  x      the last digit always stays
%macro put_first_group 0
    group_digits rax
    mov     rcx, ZERO_GROUP >> 8
    xor     rcx, rax
    bsf     rcx, rcx
    and     ecx, -8
    shr     rax, cl
    mov     [cursor], rax
    shr     ecx, 3
    sub     rcx, GROUP_DIGITS
    sub     cursor, rcx
%endmacro

; decimal_write_form: write a figure, rounded to nearest with ties towards
; +infinity. One that rounds to zero gets no sign.
;   in:    rdi = FIGURE_ROOM bytes; rsi = ratio*; ecx = a form, with rax and rdx;
;          r8 = decimals, which a count ignores
;   out:   rax = the end of the text
proc decimal_write_form
    alias   cursor,   rdi
    alias   table,    rsi               ; once the figure is known not to be large
    alias   decimals, r8
    alias   sign,     r9
    alias   whole,    r10
    alias   fraction, r11               ; its first group; the second waits in xmm0

    cmp     ecx, FORM_SMALL
    jne     .not_small
    movq    xmm3, rax                   ; the figure waits in xmm3 and xmm4, in case it is large
    movq    xmm4, rdx
    mov     sign, rax
    sar     sign, 63
    xor     rax, sign
    sub     rax, sign
    cmp     rdx, 1
    jne     .quotient
    cmp     decimals, GROUP_DIGITS
    ja      .quotient

    ; Try to do without division: the figure may have no more than `decimals`.
    mov     fraction, rax
    split_group fraction
    mov     whole, rdx
    mov     rax, PART_LIMIT - 1
    cmp     whole, rax
    jae     .too_large
    lea     table, [triples]
    mov     rax, fraction
    or      rax, decimals
    jz      .write
    group_digits fraction
    mov     rax, ZERO_GROUP
    xor     rax, fraction
    lea     ecx, [decimals * 8]
    shr     rax, cl
    test    rax, rax
    jnz     .needs_rounding

.write:
    mov     byte [cursor], '-'
    sub     cursor, sign
    cmp     whole, GROUP_LIMIT
    jae     .two_groups
    mov     rax, whole
    put_first_group
.write_fraction:
    mov     byte [cursor], '.'
    mov     [cursor + 1], fraction
    movq    [cursor + 1 + GROUP_DIGITS], xmm0
    lea     rax, [cursor + decimals]
    cmp     decimals, 1
    sbb     rax, -1                     ; the point, unless there are no decimals
    ret

.two_groups:
    split_group whole
    mov     rax, rdx
    put_first_group
    group_digits whole
    mov     [cursor], whole
    add     cursor, GROUP_DIGITS
    jmp     .write_fraction

.needs_rounding:
    movq    rax, xmm3
    xor     rax, sign
    sub     rax, sign
    mov     edx, 1
.quotient:
    cmp     decimals, PART_DIGITS
    ja      .too_large
    imul    fraction, rdx, NARROW_ONE   ; for now, the divisor
    jo      .too_large
    xor     edx, edx
    div     fraction
    mov     rcx, PART_LIMIT - 1
    cmp     rax, rcx
    jae     .too_large
    mov     whole, rax
    lea     rcx, [words_powers]
    mov     rax, [rcx + decimals * 8]
    mul     rdx
    div     fraction
    ; Round the magnitude up if the rest is above a half, or is a half and positive.
    lea     rdx, [rdx * 2 + sign]
    cmp     rdx, fraction
    setge   dl
    movzx   edx, dl
    add     rax, rdx
    cmp     rax, [rcx + decimals * 8]
    je      .carry
.rounded:
    mov     rdx, rax
    or      rdx, whole
    cmovz   sign, rdx
    lea     table, [triples]
    mov     fraction, rax
    mov     edx, GROUP_DIGITS
    sub     rdx, decimals
    jb      .long_fraction
    imul    fraction, [rcx + rdx * 8]
.first_group:
    group_digits fraction
    jmp     .write
.long_fraction:
    imul    fraction, [rcx + (rdx + GROUP_DIGITS) * 8]
    split_group fraction
    mov     rax, fraction
    mov     fraction, rdx
    group_digits rax
    movq    xmm0, rax
    jmp     .first_group
.carry:
    inc     whole
    xor     eax, eax
    jmp     .rounded

.not_small:
    ja      .large
    test    ecx, ecx
    jz      .none
    xor     decimals.d, decimals.d
    mov     whole, PART_LIMIT
    cmp     rax, whole
    jae     .large
    mov     whole, rax
    xor     sign.d, sign.d
    lea     table, [triples]
    jmp     .write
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

; decimal_write_shortest: the same, with no zeros at the end of its decimals.
;   in:    as decimal_write_integer, without r8; rcx is above 0
;   out:   rax = the size of the text
proc decimal_write_shortest
    save    start=rdi
    invoke  decimal_write_integer, rdi, rsi, rdx, rcx, rcx
.drop_zero:
    dec     rax
    cmp     byte [rax], '0'
    je      .drop_zero
    cmp     byte [rax], '.' + 1
    sbb     rax, -1                     ; a digit stays, and the point does not
    sub     rax, start
    restore
    ret
endproc

; decimal_write_ratio: write a figure of any size.
;   in:    rdi = FIGURE_ROOM bytes; rsi = ratio*; ecx = FORM_RATIO or FORM_ROOT; r8 = decimals
;   out:   rax = the end of the text
proc decimal_write_ratio
    alias   digits, r10
    alias   point,  r11
    save    cursor=rdi, decimals=r8, table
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
    lea     table, [triples]
.next_word:
    invoke  words_divide, rdi, rsi, PART_LIMIT * GROUP_LIMIT
    mov     r9, rax
%rep 3
    mov     r8, r9
    split_group r8
    mov     r9, rdx
    group_digits r8
    shl     r8, 64 - 8 * GROUP_DIGITS   ; so that the spare bytes come first
    mov     [digits - 8], r8
    sub     digits, GROUP_DIGITS
%endrep
    cmp     qword [rdi + rsi * 8 - 8], 0
    jne     .next_word
    cmp     digits, point
    jae     .next_word

    ; Zeros in front are dropped, but not the last digit before the point.
.skip_zeros:
    movdqu  xmm0, [digits]
    pcmpeqb xmm0, [zeros]
    pmovmskb eax, xmm0
    inc     eax
    bsf     eax, eax                    ; up to 16
    add     digits, rax
    cmp     digits, point
    jae     .below_one
    cmp     eax, 16
    je      .skip_zeros
    jmp     .has_first
.below_one:
    lea     digits, [point - 1]
.has_first:
    sub     digits, point               ; from here on, counting up to 0
    sub     cursor, digits
.copy_whole:
    movdqu  xmm0, [point + digits]
    movdqu  [cursor + digits], xmm0
    add     digits, 16
    js      .copy_whole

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
