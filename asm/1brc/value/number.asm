; What a value's text means: a number, a missing value or neither. The digits
; themselves are read by digits.asm, or under --thousands by thousands.asm.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/value/problem.inc"
%include "1brc/value/digits.inc"
%include "1brc/value/number.inc"

LONGEST_WORD equ 4

; The words for a missing value, in lower case and from their last letter to their first.
section .rodata
align 16, db 0
missing_words: dd "an", "a/n", "nan", "llun"

; number_trim: drop the spaces and tabs around a text.
;   in:    rdi = start, rsi = end
;   out:   rdi and rsi likewise
;   keeps: all else
proc number_trim
.last_byte:
    cmp     rdi, rsi
    je      .done
    cmp     byte [rsi - 1], ' '
    je      .blank_at_end
    cmp     byte [rsi - 1], TAB
    je      .blank_at_end
.first_byte:
    cmp     byte [rdi], ' '
    je      .blank_at_start
    cmp     byte [rdi], TAB
    je      .blank_at_start
.done:
    ret

.blank_at_end:
    dec     rsi
    jmp     .last_byte
.blank_at_start:
    inc     rdi
    jmp     .first_byte
endproc

; number_spells_missing: tell whether a text, less its blanks, is a spelling of a missing value.
;   in:  rdi = start, rsi = end, rdx = notation*
;   out: eax = 1 or 0
proc number_spells_missing
    save    text, size

    call    number_trim
    mov     text, rdi
    mov     size, rsi
    sub     size, rdi
    jz      .missing
    cmp     size, LONGEST_WORD
    ja      .options
    xor     eax, eax
.next_byte:
    movzx   ecx, byte [rdi]
    cmp     ecx, ' '
    jb      .options
    or      ecx, LOWER_CASE_BIT
    shl     eax, 8
    or      eax, ecx
    inc     rdi
    cmp     rdi, rsi
    jb      .next_byte
    movd    xmm0, eax
    pshufd  xmm0, xmm0, 0
    pcmpeqd xmm0, [missing_words]
    pmovmskb ecx, xmm0
    test    ecx, ecx
    jnz     .missing

.options:
    pass    text, size
    restore
    jmp     number_is_spelling
.missing:
    mov     eax, 1
    restore
    ret
endproc

; number_is_spelling: tell whether a text is one of --missing.
;   in:  rdi = the text, rsi = its size, rdx = notation*
;   out: eax = 1 or 0
proc number_is_spelling
    save    text=rdi, size=rsi, given, left
    mov     left, [rdx + notation.spelling_count]
    lea     given, [rdx + notation.spellings - spelling_size]
.next_spelling:
    xor     eax, eax
    dec     left
    js      .done
    add     given, spelling_size
    cmp     size, [given + spelling.size]
    jne     .next_spelling
    invoke  text_compare, text, size, [given + spelling.text], size
    jnz     .next_spelling
    mov     eax, 1
.done:
    restore
    ret
endproc

; number_parse_literal: read a number that is never a missing value, such as that of a test.
;   in:    as number_parse
;   out:   as number_parse
;   reads: 8 bytes past the end
proc number_parse_literal
    call    number_trim
    mov     ecx, PROBLEM_NOT_A_NUMBER
    cmp     rdi, rsi
    je      .done
    cmp     byte [rdx + notation.thousands], 0
    movzx   edx, byte [rdx + notation.decimal_comma]
    je      digits_parse
    jmp     thousands_parse
.done:
    ret
endproc

; number_parse: read a value, with any blanks around it.
;   in:    rdi = start, rsi = end, rdx = notation*; a zeroed notation stands for no options
;   out:   ecx = a PROBLEM, or 0 and: rdx:rax = the value in units of
;          10^-WIDE_DECIMALS; r8 = its decimals and NUMBER bits
;   reads: 8 bytes past the end
proc number_parse
    save    start=rdi, limit=rsi, notation=rdx

    call    number_parse_literal
    test    ecx, ecx
    jnz     .no_number
    mov     rsi, [notation + notation.value_count]
    test    rsi, rsi
    jnz     .compare
.done:
    restore
    ret

    ; A spelling that is a number goes by its value: -999 stands for -999.0 too.
.compare:
    test    r8d, NUMBER_TINY
    jnz     .no_number
    lea     rdi, [notation + notation.values]
.next_value:
    cmp     rax, [rdi]
    jne     .differs
    cmp     rdx, [rdi + 8]
    je      .missing
.differs:
    add     rdi, MISSING_VALUE_SIZE
    dec     rsi
    jnz     .next_value
    jmp     .done

.no_number:
    push    rcx
    push    r8
    invoke  number_spells_missing, start, limit, notation
    pop     r8
    pop     rcx
    xor     edx, edx
    test    eax, eax
    jz      .done
.missing:
    mov     ecx, PROBLEM_MISSING
    jmp     .done
endproc

; number_is_missing: tell whether a text, which need be no number, is a missing value.
;   in:    rdi = start, rsi = end, rdx = notation*
;   out:   eax = 1 or 0
;   reads: 8 bytes past the end
proc number_is_missing
    cmp     byte [rdx + notation.has_null], 0
    jne     .has_null
.by_value:
    cmp     qword [rdx + notation.value_count], 0
    je      number_spells_missing
    call    number_parse
    xor     eax, eax
    cmp     ecx, PROBLEM_MISSING
    sete    al
    ret

.has_null:
    mov     eax, 1
    cmp     rdi, rsi
    je      .done
    save    rdi, rsi, rdx
    call    number_parse_literal
    restore
    jrcxz   .by_value
    sub     rsi, rdi
    jmp     number_is_spelling
.done:
    ret
endproc
