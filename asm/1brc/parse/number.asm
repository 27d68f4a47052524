; What a value's text means: a number, a missing value or neither. The digits
; themselves are read by digits.asm, or under --thousands by thousands.asm.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/parse/digits.inc"
%include "1brc/parse/layout.inc"
%include "1brc/parse/number.inc"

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
;   in:  rdi = start, rsi = end, rdx = layout*
;   out: eax = 1 or 0
proc number_spells_missing
    save    text, size, given, left

    call    number_trim
    mov     text, rdi
    mov     size, rsi
    sub     size, rdi
    jz      .missing
    mov     left, [rdx + layout.spellings]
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
    cmp     eax, '-'
    jne     .options
    cmp     byte [rdx + layout.log], 0
    jne     .missing

.options:
    lea     given, [the_plan + plan.missing - spelling_size]
.next_spelling:
    xor     eax, eax
    dec     left
    js      .done
    add     given, spelling_size
    cmp     size, [given + spelling.size]
    jne     .next_spelling
    invoke  text_compare, text, size, [given + spelling.text], size
    jnz     .next_spelling
.missing:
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
    cmp     byte [rdx + layout.thousands], 0
    movzx   edx, byte [rdx + layout.decimal_comma]
    je      digits_parse
    jmp     thousands_parse
.done:
    ret
endproc

; number_parse: read a value, with any blanks around it.
;   in:    rdi = start, rsi = end, rdx = layout*; a zeroed layout stands for no options
;   out:   ecx = a PROBLEM, or 0 and: rdx:rax = the value in units of
;          10^-WIDE_DECIMALS; r8 = its decimals and NUMBER bits
;   reads: 8 bytes past the end
proc number_parse
    save    start=rdi, limit=rsi, dialect=rdx

    call    number_parse_literal
    test    ecx, ecx
    jnz     .no_number
    mov     rsi, [dialect + layout.missing_count]
    test    rsi, rsi
    jnz     .compare
.done:
    restore
    ret

    ; A spelling that is a number goes by its value: -999 stands for -999.0 too.
.compare:
    test    r8d, NUMBER_TINY
    jnz     .no_number
    lea     rdi, [dialect + layout.missing_values]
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
    invoke  number_spells_missing, start, limit, dialect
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
;   in:    rdi = start, rsi = end, rdx = layout*
;   out:   eax = 1 or 0
;   reads: 8 bytes past the end
proc number_is_missing
    cmp     qword [rdx + layout.missing_count], 0
    je      number_spells_missing
    call    number_parse
    xor     eax, eax
    cmp     ecx, PROBLEM_MISSING
    sete    al
    ret
endproc

; number_learn_missing: take the spellings of --missing into a layout, with the values of
; those that are numbers.
;   in: rdi = layout*, which has none yet
proc number_learn_missing
    save    dialect=rdi, given, left

    mov     left, [the_plan + plan.missing_count]
    lea     given, [the_plan + plan.missing]
.next_spelling:
    dec     left
    js      .done
    mov     rdi, [given + spelling.text]
    mov     rsi, [given + spelling.size]
    add     given, spelling_size
    add     rsi, rdi
    invoke  number_parse_literal, rdi, rsi, dialect
    and     r8d, NUMBER_TINY
    or      ecx, r8d
    jnz     .next_spelling
    imul    rcx, [dialect + layout.missing_count], MISSING_VALUE_SIZE
    mov     [dialect + layout.missing_values + rcx], rax
    mov     [dialect + layout.missing_values + rcx + 8], rdx
    inc     qword [dialect + layout.missing_count]
    jmp     .next_spelling
.done:
    mov     rax, [the_plan + plan.missing_count]
    mov     [dialect + layout.spellings], rax
    restore
    ret
endproc
