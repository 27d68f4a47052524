; Reading a plain number. One pass checks its shape and gathers its digits, and for
; most numbers a multiplication by a power of ten does the rest.

%include "include/macros.inc"
%include "1brc/value/problem.inc"
%include "1brc/value/digits.inc"
%include "1brc/value/number.inc"

; No row is long enough for its digits to make up for an exponent beyond this.
EXPONENT_CAP    equ 1_000_000_000
EXPONENT_DIGITS equ 9

; digits_parse: read a number that has no blanks around it.
;   in:    rdi = start, below rsi = end; edx = 1 for --decimal-comma, else 0
;   out:   as number_parse; but no text is a missing value
;   reads: 8 bytes past the end
proc digits_parse
    alias   cursor,   rdi
    alias   limit,    rsi
    alias   flags,    rdx               ; NUMBER bits
    alias   decimals, r8
    alias   digits,   r9                ; where they start
    alias   point,    r10               ; where the whole part ends
    alias   negative, r11               ; all ones, or 0

    movzx   ecx, byte [cursor]
    cmp     ecx, MINUS_SIGN & 0xff
    je      .maybe_typeset_minus
    xor     negative.d, negative.d
    xor     eax, eax
    cmp     ecx, '-'
    sete    negative.b
    cmp     ecx, '+'
    sete    al
    add     rax, negative
    neg     negative
    add     cursor, rax

.whole_part:
    mov     digits, cursor
    xor     eax, eax
    call    digits_gather
    mov     point, cursor
    xor     decimals.d, decimals.d
    cmp     cursor, limit
    je      .no_mark
    cmp     byte [cursor], '.'
    jne     .no_point
.fraction:
    inc     cursor
    call    digits_gather
    lea     decimals, [cursor - 1]
    sub     decimals, point
    cmp     decimals, GROUP_DIGITS
    je      .maybe_thousands
.unambiguous:
    cmp     byte [point], ','
    je      .comma
.no_mark:
    xor     flags.d, flags.d
.noted:
    lea     rcx, [point + decimals]
    sub     rcx, digits
    jz      .not_a_number
    cmp     cursor, limit
    jne     .exponent
    cmp     rcx, WHOLE_DIGITS - 1
    ja      .many_digits
    lea     rcx, [words_powers + WIDE_DECIMALS * 8]
    lea     rsi, [decimals * 8]
    sub     rcx, rsi
    or      decimals, flags
    xor     rax, negative
    sub     rax, negative
    imul    qword [rcx]
    xor     ecx, ecx
    ret

.no_point:
    cmp     byte [cursor], ','
    je      .fraction
    jmp     .no_mark
.comma:
    xor     edx, 1
    imul    flags.d, NUMBER_COMMA
    jmp     .noted
.maybe_typeset_minus:
    mov     eax, [cursor]
    shl     eax, 8
    cmp     eax, MINUS_SIGN << 8
    jne     .not_a_number
    mov     negative, -1
    add     cursor, MINUS_SIGN_SIZE
    cmp     cursor, limit
    jb      .whole_part
.not_a_number:
    mov     ecx, PROBLEM_NOT_A_NUMBER
    ret

    ; 1,234 may be a thousand and more, and so may 1.234 where commas mark decimals.
.maybe_thousands:
    cmp     cursor, limit
    jne     .unambiguous
    lea     rcx, [point - 1]
    sub     rcx, digits
    cmp     rcx, GROUP_DIGITS
    jae     .unambiguous
    cmp     byte [digits], '0'
    je      .unambiguous
    cmp     byte [point], ','
    je      .comma_before_three
    mov     ecx, PROBLEM_AMBIGUOUS_POINT
    test    edx, edx
    jnz     .refuse
    mov     flags.d, NUMBER_GROUPED
    jmp     .noted
.comma_before_three:
    test    edx, edx
    jnz     .no_mark
    mov     ecx, PROBLEM_AMBIGUOUS_COMMA
.refuse:
    ret

.many_digits:
    xor     esi, esi
.scale:
    push    flags
    invoke  digits_scale, rdi, rsi, rcx
    pop     rsi
    or      decimals, rsi
    ret
.exponent:
    push    rax
    push    rcx
    push    cursor
    push    flags
    call    digits_exponent
    mov     rsi, rax
    pop     flags
    pop     cursor
    pop     rcx
    pop     rax
    jc      .not_a_number
    jmp     .scale
endproc

; digits_exponent: read an exponent that fills a span.
;   in:    rdi = start, rsi = end, above it
;   out:   the carry flag if it is none; else rax = the exponent, capped
;   keeps: r8 to r11
;   reads: 8 bytes past the end
proc digits_exponent
    alias   sign, rdx

    movzx   ecx, byte [rdi]
    or      ecx, LOWER_CASE_BIT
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
    lea     rax, [rdi + EXPONENT_DIGITS]
    cmp     rax, rsi
    jb      .long
    xor     eax, eax
    call    digits_gather
.gathered:
    cmp     rdi, rsi
    jne     .bad
    imul    rax, sign
    clc
    ret

.long:
    cmp     byte [rdi], '0'
    je      .pass_sign
    call    digits_gather
    mov     eax, EXPONENT_CAP
    jmp     .gathered
.bad:
    stc
    ret
endproc

; digits_sign_size: measure the plus or minus at the start of a text.
;   in:    rdi = start, below rsi = end
;   out:   eax = its bytes, or 0
;   keeps: all but rcx
;   reads: 3 bytes past the end
proc digits_sign_size
    mov     eax, 1
    cmp     byte [rdi], '-'
    je      .done
    cmp     byte [rdi], '+'
    je      .done
    mov     eax, MINUS_SIGN_SIZE
    lea     rcx, [rdi + rax]
    cmp     rcx, rsi
    ja      .none
    mov     ecx, [rdi]
    shl     ecx, 8
    cmp     ecx, MINUS_SIGN << 8
    je      .done
.none:
    xor     eax, eax
.done:
    ret
endproc
