; The value of a number with an exponent or many digits.
;
; Up to 19 digits fit a quadword, and one multiplication or division scales them.
; Any other number is read again, as two windows of 19 digits on either side of
; the place where the exponent puts the point. For 1234.5678e-2:
;
;   0000000000000000012 | 3456780000000000000
;   the whole part        18 decimals, and one that rounds them
;
; Ties go away from zero, as in a database's cast to DECIMAL.

%include "include/macros.inc"
%include "1brc/value/problem.inc"
%include "1brc/value/digits.inc"
%include "1brc/value/number.inc"

; A number's digits, which count from 0 and leave out the point.
struc numeral
    .start: resq 1
    .whole: resq 1      ; how many precede the point
    .count: resq 1
endstruc

; clamp REGISTER, LEAST, MOST: bring a signed value within bounds.
%macro clamp 3
    cmp     %1, %2
    cmovl   %1, %2
    cmp     %1, %3
    cmovg   %1, %3
%endmacro

; digits_window: read WHOLE_DIGITS digits of a numeral, with zeros beyond its ends.
;   in:    r9 = numeral*, r10 = the index of the first, which may be negative
;   out:   rax = their value
;   keeps: r8 to r11
;   reads: 8 bytes past the digits
proc digits_window
    alias   number, r9
    alias   first,  r10

    xor     eax, eax
    mov     rdx, [number + numeral.whole]
    mov     rdi, first
    lea     rsi, [first + WHOLE_DIGITS]
    clamp   rdi, rax, rdx
    clamp   rsi, rax, rdx
    add     rdi, [number + numeral.start]
    add     rsi, [number + numeral.start]
    call    digits_gather

    mov     rcx, [number + numeral.count]
    mov     rdi, first
    lea     rsi, [first + WHOLE_DIGITS]
    clamp   rdi, rdx, rcx
    clamp   rsi, rdx, rcx
    mov     rdx, [number + numeral.start]
    invoke  digits_gather, &[rdx + rdi + 1], &[rdx + rsi + 1]

    lea     rcx, [first + WHOLE_DIGITS]
    sub     rcx, [number + numeral.count]
    xor     edx, edx
    mov     esi, WHOLE_DIGITS
    clamp   rcx, rdx, rsi
    lea     rdx, [words_powers]
    imul    rax, [rdx + rcx * 8]
    ret
endproc

; digits_any: tell whether a digit other than 0 comes before some index.
;   in:    r9 = numeral*, r10 = the index
;   out:   rax = 0 if not
;   keeps: r8, r9 and r11
;   reads: 8 bytes past the digits
proc digits_any
    xor     eax, eax
.previous_window:
    test    r10, r10
    jle     .done
    ; Only zeros lie past the end, however far an exponent reaches.
    lea     rax, [r10 - WHOLE_DIGITS]
    mov     r10, [r9 + numeral.count]
    sub     r10, WHOLE_DIGITS
    cmp     rax, r10
    cmovl   r10, rax
    call    digits_window
    test    rax, rax
    jz      .previous_window
.done:
    ret
endproc

; digits_scale: finish digits_parse for any number of digits and any exponent.
;   in:    rax = the digits as a number, which may have wrapped around; rdx = how many,
;          rsi = the exponent; r8 to r11 as in digits_parse
;   out:   as number_parse, with no bit in r8 but NUMBER_TINY
;   reads: 8 bytes past the digits
proc digits_scale
    alias   exponent, rsi
    alias   decimals, r8
    alias   negative, r11
    alias   place,    rbx               ; the digits before the point, once the exponent has moved it
    save    place, whole
    frame   numeral_size

    sub     decimals, exponent
    mov     ecx, WIDE_DECIMALS
    mov     rdi, rcx
    sub     rdi, decimals               ; the power of ten that scales the digits
    xor     place.d, place.d
    clamp   decimals, place, rcx
    cmp     rdx, WHOLE_DIGITS
    ja      .windows
    lea     rcx, [words_powers]
    cmp     rdi, WIDE_DECIMALS
    ja      .divide
    mul     qword [rcx + rdi * 8]
.sign:
    xor     rax, negative
    xor     rdx, negative
    sub     rax, negative
    sbb     rdx, negative
    xor     ecx, ecx
    restore
    ret

.divide:
    neg     rdi
    cmp     rdi, WHOLE_DIGITS
    ja      .windows
    mov     rcx, [rcx + rdi * 8]
    mov     whole, rax
    mov     rdx, rcx
    shr     rdx, 1
    add     rax, rdx
    xor     edx, edx
    div     rcx
    xor     edx, edx
    test    rax, rax
    jnz     .sign
    mov     rax, whole
.maybe_tiny:
    test    rax, rax
    jz      .zero
    or      decimals, NUMBER_TINY
.zero:
    xor     eax, eax
    xor     edx, edx
    jmp     .sign

.windows:
    sub     r10, r9
    mov     [rsp + numeral.start], r9
    mov     [rsp + numeral.whole], r10
    mov     [rsp + numeral.count], rdx
    lea     place, [r10 + exponent]
    invoke  digits_any, rdi, rsi, rdx, rcx, r8, rsp, &[place - WHOLE_DIGITS]
    test    rax, rax
    jnz     .too_large
    invoke  digits_window, rdi, rsi, rdx, rcx, r8, r9, &[place - WHOLE_DIGITS]
    mov     whole, rax
    invoke  digits_window, rdi, rsi, rdx, rcx, r8, r9, place
    add     rax, 5
    xor     edx, edx
    mov     ecx, 10
    div     rcx

    ; Rounding may carry into a twentieth digit.
    mov     rcx, [words_powers + WIDE_DECIMALS * 8]
    cmp     rax, rcx
    jne     .join
    lea     rdx, [whole + 1]
    cmp     rdx, [words_powers + WHOLE_DIGITS * 8]
    je      .too_large
.join:
    xchg    rax, whole
    mul     rcx
    add     rax, whole
    adc     rdx, 0
    mov     rcx, rax
    or      rcx, rdx
    jnz     .sign
    invoke  digits_any, rdi, rsi, rdx, rcx, r8, r9, [rsp + numeral.count]
    jmp     .maybe_tiny

.too_large:
    mov     ecx, PROBLEM_TOO_LARGE
    restore
    ret
endproc
