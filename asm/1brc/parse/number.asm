; The number parser. It checks the shape of a number and gathers its digits in
; one pass, which is all that a number of up to 19 digits needs. With more
; digits or an exponent, number_long.asm makes a second pass.

%include "include/macros.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/plan/plan.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/plan/name.inc"
%include "1brc/parse/number.inc"

GROUP_DIGITS equ 3      ; between thousands separators

; U+2212, which typeset tables have for a minus.
MINUS_SIGN      equ `\u2212`
MINUS_SIGN_SIZE equ 3

section .rodata
align 16, db 0
all_zero_digits: times 16 db '0'
above_nine:      times 16 db 127 - 9
tens:            times 8 dw 10 << 8 | 1
hundreds:        times 4 dw 100, 1
ten_thousands:   times 4 dw 10_000, 1

constant number_powers, 8
%assign power 1
%rep WHOLE_DIGITS + 1
    dq      power
    %assign power power * 10
%endrep

; The words for a missing value, in lower case and right-aligned.
missing_words: dd "an", "a/n", "nan", "llun"
MISSING_WORDS equ ($ - missing_words) / 4

; number_parse: read a number, with any blanks around it.
;   in:    rdi = start, rsi = end
;   out:   ecx = a PROBLEM, or 0 and: rdx:rax = the value in units of
;          10^-WIDE_DECIMALS; r8 = its decimals
;   reads: 8 bytes past the end
proc number_parse
    alias   cursor,   rdi
    alias   limit,    rsi
    alias   decimals, r8
    alias   digits,   r9        ; where they start
    alias   point,    r10       ; where the whole part ends
    alias   negative, r11       ; all ones, or 0

.trim_end:
    cmp     cursor, limit
    je      .missing
    cmp     byte [limit - 1], ' '
    jbe     .maybe_blank_at_end
.trim_start:
    movzx   ecx, byte [cursor]
    cmp     ecx, ' '
    jbe     .maybe_blank_at_start
    xor     negative.d, negative.d
    xor     eax, eax
    cmp     ecx, '-'
    sete    negative.b
    cmp     ecx, '+'
    sete    al
    add     rax, negative
    neg     negative
    lea     digits, [cursor + rax]
    mov     rdx, cursor

.whole_part:
    mov     cursor, digits
    xor     eax, eax
    call    number_gather
    mov     point, cursor
    xor     decimals.d, decimals.d
    cmp     cursor, limit
    je      .counted
    cmp     byte [cursor], '.'
    je      .fraction
    cmp     byte [cursor], ','
    jne     .counted
.fraction:
    inc     cursor
    call    number_gather
    lea     decimals, [cursor - 1]
    sub     decimals, point
.counted:
    lea     rcx, [point + decimals]
    sub     rcx, digits
    jz      .no_digits
    cmp     cursor, limit
    jne     .exponent
    cmp     decimals, GROUP_DIGITS
    je      .maybe_thousands
.unambiguous:
    cmp     rcx, WHOLE_DIGITS - 1
    ja      .many_digits
    lea     rcx, [number_powers + WIDE_DECIMALS * 8]
    lea     rdx, [decimals * 8]
    sub     rcx, rdx
    xor     rax, negative
    sub     rax, negative
    imul    qword [rcx]
    xor     ecx, ecx
    ret

.maybe_blank_at_end:
    dec     limit
    cmp     byte [limit], ' '
    je      .trim_end
    cmp     byte [limit], TAB
    je      .trim_end
    jmp     .not_a_number
.maybe_blank_at_start:
    inc     cursor
    cmp     ecx, ' '
    je      .trim_start
    cmp     ecx, TAB
    je      .trim_start
.not_a_number:
    mov     ecx, PROBLEM_NOT_A_NUMBER
    ret
.no_digits:
    mov     rdi, rdx
    cmp     digits, rdx
    jne     number_judge_word
    add     digits, MINUS_SIGN_SIZE
    cmp     digits, limit
    jae     number_judge_word
    mov     eax, [rdx]
    shl     eax, 8
    cmp     eax, MINUS_SIGN << 8
    jne     number_judge_word
    dec     negative
    jmp     .whole_part
.missing:
    mov     ecx, PROBLEM_MISSING
    ret

    ; 1,234 may be a thousand and more, and so may 1.234 where commas mark decimals.
.maybe_thousands:
    lea     rdx, [rcx - GROUP_DIGITS - 1]
    cmp     rdx, GROUP_DIGITS
    jae     .unambiguous
    cmp     byte [digits], '0'
    je      .unambiguous
    cmp     byte [point], ','
    sete    dl
    cmp     dl, [the_plan + plan.decimal_comma]
    je      .unambiguous
    mov     ecx, PROBLEM_AMBIGUOUS_COMMA
    test    dl, dl
    jnz     .refuse
    mov     ecx, PROBLEM_AMBIGUOUS_POINT
.refuse:
    ret

.many_digits:
    xor     eax, eax
    jmp     number_place
.exponent:
    push    cursor
    call    number_exponent
    pop     cursor
    test    ecx, ecx
    jz      number_place
    ret
endproc

; number_gather: append a run of digits to a number, which may wrap around. It
; takes them up to eight at a time, as a loop over single digits would be
; mispredicted at the end of each run.
;   in:    rdi = cursor, rsi = end, rax = the number so far
;   out:   rdi = after the digits, rax = the number; only rcx, xmm0 and xmm1 change besides
;   reads: 8 bytes past the end
proc number_gather
    alias   digits, xmm0

.next_word:
    movq    digits, [rdi]
    psubb   digits, [all_zero_digits]
    movdqa  xmm1, digits
    paddusb xmm1, [above_nine]
    pmovmskb ecx, xmm1
    tzcnt   ecx, ecx
    add     rcx, rdi
    cmp     rcx, rsi
    cmova   rcx, rsi
    sub     rcx, rdi
    add     rdi, rcx
    push    rdx
    lea     rdx, [number_powers]
    imul    rax, [rdx + rcx * 8]

    ; The run moves to the end of the word. Then neighbours join: digits to
    ; pairs, pairs to fours, fours to the number.
    imul    edx, ecx, -8
    add     edx, 64
    movd    xmm1, edx
    psllq   digits, xmm1
    pmullw  digits, [tens]
    psrlw   digits, 8
    pmaddwd digits, [hundreds]
    packssdw digits, digits
    pmaddwd digits, [ten_thousands]
    movd    edx, digits
    add     rax, rdx
    pop     rdx
    cmp     ecx, 8
    je      .next_word
    ret
endproc

; number_judge_word: tell a word for "missing" from other text.
;   in:  rdi = start, rsi = end, above it
;   out: ecx = PROBLEM_MISSING or PROBLEM_NOT_A_NUMBER
proc number_judge_word
    alias   letters, rax

    lea     rax, [rdi + 4]
    cmp     rsi, rax
    ja      .other
    xor     letters.d, letters.d
.next_byte:
    movzx   ecx, byte [rdi]
    cmp     ecx, ' '
    jb      .other
    or      ecx, LOWER_CASE
    shl     letters.d, 8
    or      letters.d, ecx
    inc     rdi
    cmp     rdi, rsi
    jb      .next_byte

    lea     rdi, [missing_words]
    mov     ecx, MISSING_WORDS
    repne scasd
    jne     .other
    mov     ecx, PROBLEM_MISSING
    ret
.other:
    mov     ecx, PROBLEM_NOT_A_NUMBER
    ret
endproc
