; Setting up a notation: which texts are missing values, besides the usual words.

%include "include/macros.inc"
%include "1brc/value/number.inc"

; notation_add_missing: add a spelling of a missing value.
;   in:    rdi = notation*, with room for it; rsi = a padded text without blanks around it;
;          rdx = its size
proc notation_add_missing
    imul    rax, [rdi + notation.spelling_count], spelling_size
    inc     qword [rdi + notation.spelling_count]
    mov     [rdi + notation.spellings + rax + spelling.text], rsi
    mov     [rdi + notation.spellings + rax + spelling.size], rdx
    movzx   eax, byte [rsi]
    mov     byte [rdi + notation.may_be_missing + rax], 1
    cmp     rdx, 2
    jne     .done
    cmp     word [rsi], "NA"
    sete    al
    or      [rdi + notation.names_na], al
.done:
    ret
endproc

; notation_finish: read the spellings that are numbers, now that the style is known.
;   in:    rdi = notation*
proc notation_finish
    save    self=rdi, given, left
    mov     byte [self + notation.may_be_missing + ' '], 1
    mov     byte [self + notation.may_be_missing + TAB], 1
    mov     byte [self + notation.may_be_missing + 'N'], 1
    mov     byte [self + notation.may_be_missing + 'n'], 1
    mov     left, [self + notation.spelling_count]
    lea     given, [self + notation.spellings]
.next_spelling:
    dec     left
    js      .done
    mov     rdi, [given + spelling.text]
    mov     rsi, [given + spelling.size]
    add     given, spelling_size
    add     rsi, rdi
    invoke  number_parse_literal, rdi, rsi, self
    and     r8d, NUMBER_TINY
    or      ecx, r8d
    jnz     .next_spelling
    imul    rcx, [self + notation.value_count], MISSING_VALUE_SIZE
    mov     [self + notation.values + rcx], rax
    mov     [self + notation.values + rcx + 8], rdx
    inc     qword [self + notation.value_count]

    ; A number has many spellings.
    lea     rdi, [self + notation.may_be_missing]
    mov     eax, 1
    mov     ecx, BYTE_VALUES
    rep     stosb
    jmp     .next_spelling
.done:
    restore
    ret
endproc
