; The number parser's second pass, for an exponent or many digits. Each digit is
; added at its own power of ten, to a whole part or a fraction of 64 bits each, so
; no length of number can overflow anything unnoticed.

%include "include/macros.inc"
%include "1brc/plan/name.inc"
%include "1brc/parse/number.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/aggregate/shape.inc"

; No row is long enough for its digits to make up for an exponent beyond this.
EXPONENT_CAP equ 1_000_000_000

; number_exponent: read an exponent that fills a span.
;   in:    rdi = start, rsi = end, above it
;   out:   ecx = PROBLEM_NOT_A_NUMBER, or 0 and rax = the exponent, capped; keeps r8 to r11
;   reads: one byte past the end
proc number_exponent
    alias   sign, rdx

    movzx   ecx, byte [rdi]
    or      ecx, LOWER_CASE
    cmp     ecx, 'e'
    jne     .bad
    inc     rdi
    mov     sign, -1
    cmp     byte [rdi], '-'
    je      .pass_sign
    neg     sign
    cmp     byte [rdi], '+'
    jne     .digits
.pass_sign:
    inc     rdi
.digits:
    cmp     rdi, rsi
    jae     .bad
    xor     eax, eax
.next_digit:
    movzx   ecx, byte [rdi]
    sub     ecx, '0'
    cmp     ecx, 9
    ja      .bad
    imul    rax, 10
    add     rax, rcx
    mov     ecx, EXPONENT_CAP
    cmp     rax, rcx
    cmova   rax, rcx
    inc     rdi
    cmp     rdi, rsi
    jb      .next_digit
    imul    rax, sign
    xor     ecx, ecx
    ret
.bad:
    mov     ecx, PROBLEM_NOT_A_NUMBER
    ret
endproc

; number_place: finish number_parse for any number of digits and any exponent.
;   in:  rax = exponent; rdi = the end of the digits; r8 to r11 as in number_parse
;   out: as number_parse
proc number_place
    alias   limit,    rdi
    alias   place,    rsi       ; the power of ten that the next digit counts
    alias   decimals, r8
    alias   cursor,   r9
    alias   point,    r10
    alias   negative, r11
    alias   whole,    rbx
    alias   fraction, rbp
    alias   rest,     r12       ; the first digit that is cut off
    alias   powers,   r13
    save    whole, fraction, rest, powers

    lea     place, [point + rax]
    sub     place, cursor
    xor     ecx, ecx
    sub     decimals, rax
    cmovs   decimals, rcx
    mov     ecx, WIDE_DECIMALS
    cmp     decimals, rcx
    cmova   decimals, rcx

    xor     whole.d, whole.d
    xor     fraction.d, fraction.d
    xor     rest.d, rest.d
    lea     powers, [number_powers]
    dec     cursor
.next_digit:
    inc     cursor
    cmp     cursor, limit
    je      .round
    cmp     cursor, point
    je      .next_digit
    dec     place
    movzx   eax, byte [cursor]
    sub     eax, '0'
    jz      .next_digit
    cmp     place, WHOLE_DIGITS
    jge     .too_large
    test    place, place
    js      .after_point
    imul    rax, [powers + place * 8]
    add     whole, rax
    jmp     .next_digit
.after_point:
    cmp     place, -WIDE_DECIMALS - 1
    jle     .boundary_off
    imul    rax, [powers + (place + WIDE_DECIMALS) * 8]
    add     fraction, rax
    jmp     .next_digit
.boundary_off:
    cmove   rest.d, eax
    jmp     .next_digit

    ; Ties go away from zero, as in a database's cast to DECIMAL.
.round:
    cmp     rest.d, 5
    jb      .join
    inc     fraction
    cmp     fraction, [powers + WIDE_DECIMALS * 8]
    jne     .join
    lea     rax, [whole + 1]
    cmp     rax, [powers + WHOLE_DIGITS * 8]
    je      .too_large
.join:
    mov     rax, whole
    mul     qword [powers + WIDE_DECIMALS * 8]
    add     rax, fraction
    adc     rdx, 0
    xor     rax, negative
    xor     rdx, negative
    sub     rax, negative
    sbb     rdx, negative
    xor     ecx, ecx
    restore
    ret

.too_large:
    mov     ecx, PROBLEM_TOO_LARGE
    restore
    ret
endproc
