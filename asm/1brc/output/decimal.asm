; Writing sum / count exactly, to any number of decimals, by long division.
;
; The quotient's magnitude is split into a whole part and what is left of it:
;
;   (fraction + remainder / count) / 10^18
;
; Multiplying that by 10 pushes out the next decimal. Multiplying it by 2 after
; the last one tells whether it is half a unit or more, and if nothing is left
; then, it was a tie. Minimum, maximum and sum are quotients with a count of 1.

%include "include/macros.inc"
%include "runtime/number.inc"
%include "1brc/output/decimal.inc"

; The largest power of ten in 64 bits, and its zeros.
WORD_POWER  equ 10_000_000_000_000_000_000
WORD_DIGITS equ 19

; divide_word WORD, DIVISOR: one step of a long division, with the remainder so
; far in rdx. Clobbers rax.
%macro divide_word 2
    mov     rax, %1
    div     %2
    mov     %1, rax
%endmacro

; push_digit BASE: multiply what is left by BASE, and move the whole part of
; that into rax. Clobbers rdx.
%macro push_digit 1
    imul    fraction, %1
    mov     eax, %1
    mul     remainder
    div     count
    mov     remainder, rdx
    add     rax, fraction
    xor     edx, edx
    div     one
    mov     fraction, rdx
%endmacro

; decimal_write: write a quotient, rounded to nearest with ties towards +infinity.
; One that rounds to zero gets no sign.
;   in:    rdi = DECIMAL_ROOM bytes; rcx:rdx:rsi = a signed sum, in the units of
;          stats.inc; r8 = a count above 0; r9 = decimals, up to MEAN_MAX_DECIMALS
;   out:   rax = the end of the text
proc decimal_write
    alias   cursor,    rdi
    alias   low,       rsi
    alias   middle,    r10
    alias   high,      rcx
    alias   count,     r8
    alias   negative,  r11
    alias   decimals,  rbx
    alias   fraction,  rbp
    alias   remainder, r12
    alias   one,       r13
    alias   index,     r9
    save    decimals, fraction, remainder, one
    frame   MEAN_MAX_DECIMALS + 16      ; the decimals wait here for the whole part

    mov     decimals, r9
    mov     middle, rdx
    mov     negative, high
    sar     negative, 63
    xor     low, negative
    xor     middle, negative
    xor     high, negative
    sub     low, negative
    sbb     middle, negative
    sbb     high, negative

    xor     edx, edx
    cmp     count, 1
    je      .divided
    divide_word high, count
    divide_word middle, count
    divide_word low, count
.divided:
    mov     remainder, rdx
    mov     one, DECIMAL_ONE
    mov     rdx, high                   ; below 10^18, as a sum is below 2^64 * 10^37
    divide_word middle, one
    divide_word low, one
    mov     fraction, rdx

    alias   nonzero, rcx
    xor     nonzero.d, nonzero.d
    xor     index.d, index.d
    jmp     .check_decimals
.next_decimal:
    push_digit 10
    or      nonzero, rax
    add     al, '0'
    mov     [rsp + index], al
    inc     index
.check_decimals:
    cmp     index, decimals
    jb      .next_decimal

    test    remainder, remainder
    jnz     .inexact
    test    fraction, fraction
    jnz     .inexact
.rounded:
    or      nonzero, low
    or      nonzero, middle
    cmovz   negative, nonzero
    mov     byte [cursor], '-'
    sub     cursor, negative
    mov     rdx, middle
    call    decimal_write_whole

    test    decimals, decimals
    jz      .done
    mov     byte [rax], '.'
    xor     index.d, index.d
.copy_decimals:
    movdqu  xmm0, [rsp + index]
    movdqu  [rax + 1 + index], xmm0
    add     index, 16
    cmp     index, decimals
    jb      .copy_decimals
    lea     rax, [rax + 1 + decimals]
.done:
    restore
    ret

.inexact:
    push_digit 2
    test    eax, eax
    jz      .rounded
    or      fraction, remainder
    jnz     .round_up
    test    negative, negative          ; a tie: +infinity is towards zero from here
    jnz     .rounded
.round_up:
    mov     nonzero.d, 1
.carry:
    dec     index
    js      .carry_into_whole
    inc     byte [rsp + index]
    cmp     byte [rsp + index], '9'
    jbe     .rounded
    mov     byte [rsp + index], '0'
    jmp     .carry
.carry_into_whole:
    add     low, 1
    adc     middle, 0
    jmp     .rounded
endproc

; decimal_write_whole: write an unsigned number below 2^64 * 10^19.
;   in:    rdi = room; rdx:rsi = the number
;   out:   rax = the end of the text
proc decimal_write_whole
    alias   cursor, rbx
    alias   rest,   rbp
    save    cursor, rest

    mov     cursor, rdi
    test    rdx, rdx
    jnz     .two_words
    call    number_write
    add     rax, cursor
    restore
    ret

.two_words:
    mov     rcx, WORD_POWER
    divide_word rsi, rcx
    mov     rest, rdx
    call    number_write
    add     cursor, rax
    mov     ecx, WORD_DIGITS
    mov     esi, 10
.next_digit:
    xor     edx, edx
    divide_word rest, rsi
    add     dl, '0'
    mov     [cursor + rcx - 1], dl
    dec     ecx
    jnz     .next_digit
    lea     rax, [cursor + WORD_DIGITS]
    restore
    ret
endproc
