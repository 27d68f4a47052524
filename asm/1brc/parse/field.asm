; One field: where its text lies, and what is unusual about it.

%include "include/macros.inc"
%include "simd/search.inc"
%include "1brc/parse/layout.inc"
%include "1brc/parse/quote.inc"
%include "1brc/parse/split.inc"

; test_class BYTE, CLASSES: test the class of a byte in memory. Needs `dialect`;
; leaves the byte in ecx.
%macro test_class 2
    movzx   ecx, byte %1
    test    byte [dialect + layout.classes + rcx], %2
%endmacro

; split_field: find the text of one field.
;   in:    rdi = start, rsi = limit, rdx = field*, rcx = layout*
;   out:   rax = the delimiter or line end after it, or limit; rsi is kept
;   reads: SEARCH_PADDING past the limit
proc split_field
    alias   cursor,  rdi
    alias   limit,   rsi
    alias   dialect, r9

    mov     dialect, rcx
.first_byte:
    test_class [cursor], CLASS_BLANK | CLASS_QUOTE
    jnz     .blank_or_quote
.bare:
    mov     rcx, dialect
    jmp     split_bare_field

.blank_or_quote:
    cmp     cursor, limit
    je      .bare
    inc     cursor
    cmp     ecx, QUOTE
    jne     .first_byte
    mov     r8, rdx
    jmp     split_quoted_field
endproc

; split_bare_field: find the text of one field, taking any quote for text.
;   in:    as split_field
;   out:   as split_field
;   reads: SEARCH_PADDING past the limit
proc split_bare_field
    alias   cursor,  rdi
    alias   limit,   rsi
    alias   found,   r8
    alias   dialect, r9

    mov     found, rdx
    mov     dialect, rcx
    mov     qword [found + field.remarks], 0
.first_byte:
    test_class [cursor], CLASS_BLANK
    jnz     .blank_at_start
.started:
    mov     [found + field.start], cursor
    invoke  search_stop, rdi, rsi, &[dialect + layout.needles]
    mov     rdx, rax
.last_byte:
    cmp     rdx, cursor
    je      .trimmed
    test_class [rdx - 1], CLASS_BLANK
    jnz     .blank_at_end
.trimmed:
    mov     [found + field.end], rdx
    ret

.blank_at_start:
    cmp     cursor, limit
    je      .started
    inc     cursor
    jmp     .first_byte
.blank_at_end:
    dec     rdx
    jmp     .last_byte
endproc

; split_quoted_field: finish split_field for a field in quotes.
;   in:    rdi = after the opening quote, rsi = limit, r8 = field*, r9 = layout*
;   out:   as split_field
;   reads: SEARCH_PADDING past the limit
proc split_quoted_field
    alias   cursor,  rdi
    alias   limit,   rsi
    alias   found,   r8
    alias   dialect, r9

    mov     [found + field.start], cursor
    invoke  quote_skip, rdi, rsi, dialect
    mov     [found + field.end], rax
    mov     [found + field.remarks], rdx
    test    edx, FIELD_OPEN
    jnz     .done
.after_quote:
    inc     rax
    cmp     rax, limit
    je      .ended
    test_class [rax], CLASS_SEPARATOR
    jz      .no_separator
.ended:
    mov     rdx, [found + field.end]
    cmp     byte [rdx - 1], BACKSLASH
    je      .backslash
.done:
    ret

.no_separator:
    test    byte [dialect + layout.classes + rcx], CLASS_BLANK
    jnz     .after_quote
    or      byte [found + field.remarks], FIELD_AFTER_QUOTE
    invoke  search_stop, rax, rsi, &[dialect + layout.needles]
    jmp     .ended

    ; "C:\" is a whole field, but in "a\" b" the writer meant \" for a quote. The
    ; sign of that is text after the quote, or a next quote that starts no field.
.backslash:
    cmp     byte [the_plan + plan.chose_quotes], 0
    jne     .done
    mov     cursor, rax
    test    byte [found + field.remarks], FIELD_AFTER_QUOTE
    jnz     .doubtful
    invoke  search_stop, rdi, rsi, &[quote_needles]
    cmp     rax, limit
    je      .judged
    cmp     byte [rax], QUOTE
    jne     .judged
    push    limit
    invoke  quote_starts_field, rdi, rax, dialect
    pop     limit
    test    eax, eax
    jnz     .judged
.doubtful:
    or      byte [found + field.remarks], FIELD_BACKSLASH
.judged:
    mov     rax, cursor
    ret
endproc

; split_is_comment: tell whether a line starts with the --comment byte, after any blanks.
;   in:    rdi = start, below rsi = limit; rdx = layout*
;   out:   eax = 1 or 0
;   keeps: all but rax and rcx
proc split_is_comment
    alias   dialect, rdx

    movzx   eax, byte [the_plan + plan.comment]
    test    eax, eax
    jz      .done
    mov     rax, rdi
.next_byte:
    movzx   ecx, byte [rax]
    cmp     cl, [the_plan + plan.comment]
    je      .comment
    inc     rax
    cmp     rax, rsi
    jae     .other
    test    byte [dialect + layout.classes + rcx], CLASS_BLANK
    jnz     .next_byte
.other:
    xor     eax, eax
.done:
    ret
.comment:
    mov     eax, 1
    ret
endproc

; split_next_line: pass a line end: LF, CRLF or CR.
;   in:    rdi = a line end or limit, rsi = limit
;   out:   rax = after it, at most limit; nothing else changes
;   reads: two bytes past the limit
proc split_next_line
    xor     eax, eax
    cmp     word [rdi], CRLF
    sete    al
    lea     rax, [rdi + rax + 1]
    cmp     rax, rsi
    cmova   rax, rsi
    ret
endproc
