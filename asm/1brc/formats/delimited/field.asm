; One field: where its text lies, and what is unusual about it.

%include "include/macros.inc"
%include "simd/search.inc"
%include "1brc/formats/delimited/quote.inc"
%include "1brc/formats/delimited/delimited.inc"

; test_class BYTE, CLASSES: test the class of a byte in memory. Needs `layout`;
; leaves the byte in ecx.
%macro test_class 2
    movzx   ecx, byte %1
    test    byte [layout + layout.classes + rcx], %2
%endmacro

; split_field: find the text of one field.
;   in:    rdi = start, rsi = limit, rdx = field*, rcx = layout*
;   out:   rax = the delimiter or line end after it, or limit; rsi is kept
;   reads: SEARCH_PADDING past the limit
proc split_field
    alias   cursor, rdi
    alias   limit,  rsi
    alias   layout, r9

    mov     layout, rcx
.first_byte:
    test_class [cursor], CLASS_BLANK | CLASS_QUOTE
    jnz     .blank_or_quote
.bare:
    mov     rcx, layout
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
    alias   cursor, rdi
    alias   limit,  rsi
    alias   found,  r8
    alias   layout, r9

    mov     found, rdx
    mov     layout, rcx
    mov     qword [found + field.flags], 0
.first_byte:
    test_class [cursor], CLASS_BLANK
    jnz     .blank_at_start
.started:
    mov     [found + field.start], cursor
    invoke  search_stop, rdi, rsi, &[layout + layout.needles]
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

; split_loose_field: find one field of a row that has been split. Where the layout has free text,
; a quote that causes trouble was taken for text.
;   in:    as split_field
;   out:   as split_field
;   reads: SEARCH_PADDING past the limit
proc split_loose_field
    save    start=rdi, found=rdx, layout=rcx
    call    split_field
    test    byte [found + field.flags], FIELD_TROUBLE & ~FIELD_LINE_BREAK
    jz      .done
    cmp     byte [layout + layout.has_free_text], 0
    je      .done
    invoke  split_bare_field, start, rsi, found, layout
.done:
    restore
    ret
endproc

; split_quoted_field: finish split_field for a field in quotes.
;   in:    rdi = after the opening quote, rsi = limit, r8 = field*, r9 = layout*
;   out:   as split_field
;   reads: SEARCH_PADDING past the limit
proc split_quoted_field
    alias   cursor, rdi
    alias   limit,  rsi
    alias   found,  r8
    alias   layout, r9

    mov     [found + field.start], cursor
    invoke  quote_skip, rdi, rsi, layout
    mov     [found + field.end], rax
    mov     [found + field.flags], rdx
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
    test    byte [layout + layout.classes + rcx], CLASS_BLANK
    jnz     .after_quote
    or      byte [found + field.flags], FIELD_AFTER_QUOTE
    invoke  search_stop, rax, rsi, &[layout + layout.needles]
    jmp     .ended

    ; "C:\" is a whole field, but in "a\" b" the writer meant \" for a quote. The
    ; sign of that is text after the quote, or a next quote that starts no field.
.backslash:
    cmp     qword [layout + layout.given_quotes], QUOTES_UNNAMED
    jne     .done
    mov     cursor, rax
    test    byte [found + field.flags], FIELD_AFTER_QUOTE
    jnz     .doubtful
    invoke  search_stop, rdi, rsi, &[quote_needles]
    cmp     rax, limit
    je      .judged
    cmp     byte [rax], QUOTE
    jne     .judged
    push    limit
    invoke  quote_starts_field, rdi, rax, layout
    pop     limit
    test    eax, eax
    jnz     .judged
.doubtful:
    or      byte [found + field.flags], FIELD_BACKSLASH
.judged:
    mov     rax, cursor
    ret
endproc
