; Telling which texts a spreadsheet might run as formulas, and so need an
; apostrophe in front. A text with apostrophes before a formula gets one more, or
; =a and '=a would print alike.

%include "include/macros.inc"
%include "1brc/output/formula.inc"

; A bit for each byte below '@' that starts a formula, as '@' itself does.
FORMULA_STARTS equ 1 << '=' | 1 << '+' | 1 << '-' | 1 << TAB | 1 << CR | 1 << LF

; formula_needs_guard: tell whether a text, after any apostrophes, is a formula,
; even if a spreadsheet drops the spaces in front first.
;   in:    rdi, rsi = start and end of the text
;   out:   eax = 1 or 0
;   reads: the byte after the text
proc formula_needs_guard
    dec     rdi
.next_apostrophe:
    inc     rdi
    cmp     rdi, rsi
    je      .no
    cmp     byte [rdi], "'"
    je      .next_apostrophe
    lea     rcx, [rdi - 1]
.next_space:
    inc     rcx
    cmp     rcx, rsi
    je      .no
    movzx   eax, byte [rcx]
    cmp     eax, ' '
    je      .next_space

    cmp     eax, '@'
    ja      .no
    je      .starts_like_one
    mov     rdx, FORMULA_STARTS
    bt      rdx, rax
    jnc     .no
.starts_like_one:
    call    formula_is_signed_number
    xor     eax, 1
    ret
.no:
    xor     eax, eax
    ret
endproc

; formula_is_signed_number: tell whether a text is a sign, digits with at most one
; point or comma, and perhaps an exponent.
;   in:    rdi, rsi = start and end of the text, which is not empty
;   out:   eax = 1 or 0
;   reads: the byte after the text
proc formula_is_signed_number
    alias   cursor, rdi
    alias   limit,  rsi
    alias   digits, rdx

    call    formula_skip_sign
    jne     .no
    invoke  formula_skip_digits, rdi, rsi, 0
    jae     .has_mantissa
    cmp     byte [cursor], '.'
    je      .fraction
    cmp     byte [cursor], ','
    jne     .has_mantissa
.fraction:
    inc     cursor
    call    formula_skip_digits
.has_mantissa:
    test    digits, digits
    jz      .no
    cmp     cursor, limit
    je      .yes

    movzx   eax, byte [cursor]
    or      eax, LOWER_CASE_BIT
    cmp     eax, 'e'
    jne     .no
    inc     cursor
    call    formula_skip_sign
    invoke  formula_skip_digits, rdi, rsi, 0
    jb      .no
    test    digits, digits
    jz      .no
.yes:
    mov     eax, 1
    ret
.no:
    xor     eax, eax
    ret
endproc

; formula_skip_sign: pass a plus or a minus.
;   in:    rdi = the cursor
;   out:   rdi = the cursor; ZF is set if there was a sign
proc formula_skip_sign
    cmp     byte [rdi], '+'
    je      .skip
    cmp     byte [rdi], '-'
    jne     .done
.skip:
    lea     rdi, [rdi + 1]
.done:
    ret
endproc

; formula_skip_digits: pass digits, and count them.
;   in:    rdi = the cursor; rsi = the text's end; rdx = a count
;   out:   rdi and rdx, moved on; the flags of `cmp rdi, rsi`
proc formula_skip_digits
.next_digit:
    cmp     rdi, rsi
    jae     .done
    movzx   eax, byte [rdi]
    sub     eax, '0'
    cmp     eax, 9
    ja      .done
    inc     rdi
    inc     rdx
    jmp     .next_digit
.done:
    cmp     rdi, rsi
    ret
endproc
