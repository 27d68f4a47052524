; Walking over the rows near the start of a file, and over their fields. The cursor
; of the look-ahead stays where it is.

%include "include/macros.inc"
%include "simd/search.inc"
%include "1brc/detect/preview.inc"

; preview_prepare: fix the preview's size for the line at the cursor, and have it in the window.
;   in:    rdi = lookahead*, whose layout is lost
;   fails: with a message, if the line is too long
proc preview_prepare
    save    file, size
    frame   field_size

    ; With no delimiter, a field runs to the first line end that is outside its quotes.
    mov     file, rdi
    invoke  layout_begin, rdi, DELIMITER_NONE, DIALECT_CSV
.look:
    invoke  split_field, [file + lookahead.cursor], [file + lookahead.limit], rsp, file
    mov     size, rax
    sub     size, [file + lookahead.cursor]
    invoke  lookahead_holds, file, rax
    test    eax, eax
    jz      .look

    ; One byte more tells whether the file goes on.
    add     size, PREVIEW_SIZE
    mov     [file + lookahead.preview_size], size
    pass    file, &[size + 1]
    restore
    jmp     lookahead_need
endproc

; preview_limit: find the end of the preview.
;   in:  rdi = lookahead*
;   out: rax = the end; no other register changes
proc preview_limit
    mov     rax, [rdi + lookahead.cursor]
    add     rax, [rdi + lookahead.preview_size]
    cmp     rax, [rdi + lookahead.limit]
    cmova   rax, [rdi + lookahead.limit]
    ret
endproc

; preview_next_line: find the next line of the preview. Quotes mean nothing here.
;   in:  rdi = lookahead*, rsi = a line's start
;   out: rax = the start of the next, or 0 after the last
proc preview_next_line
    call    preview_limit
    invoke  search_line_end, rsi, rax
    invoke  split_next_line, rax, rsi
    xor     ecx, ecx
    cmp     rax, rsi
    cmove   rax, rcx
    ret
endproc

; preview_begin: stand before a row.
;   in: rdi = preview*, rsi = lookahead*, rdx = the row's start, rcx = the most rows to give
proc preview_begin
    mov     [rdi + preview.file], rsi
    mov     [rdi + preview.row + row.next], rdx
    mov     [rdi + preview.left], rcx
    ret
endproc

; preview_begin_first: stand before the fields of the first row. The rows below it follow.
;   in: rdi = preview*, rsi = lookahead*, rdx = the most rows to give
proc preview_begin_first
    mov     rax, [rsi + lookahead.first + row.start]
    mov     [rdi + preview.cursor], rax
    mov     rax, [rsi + lookahead.first + row.end]
    mov     [rdi + preview.row + row.end], rax
    pass    rdi, rsi, [rsi + lookahead.first + row.next], rdx
    jmp     preview_begin
endproc

; preview_next_row: split the next row that is not blank or a comment.
;   in:  rdi = preview*
;   out: eax = 1, with preview.row and preview.problem set; 0 if no whole row is left
proc preview_next_row
    save    walk=rdi, file, limit

    mov     file, [walk + preview.file]
    invoke  preview_limit, file
    mov     limit, rax
    dec     qword [walk + preview.left]
    js      .none
.next_row:
    mov     rdi, [walk + preview.row + row.next]
    cmp     rdi, limit
    jae     .none
    mov     [walk + preview.cursor], rdi
    invoke  split_row, rdi, limit, &[walk + preview.row], file
    mov     eax, eax
    mov     [walk + preview.problem], rax
    cmp     limit, [walk + preview.row + row.end]
    je      .at_limit
.whole:
    or      rax, [walk + preview.row + row.width]
    jz      .next_row
    mov     eax, 1
    restore
    ret

    ; A row without a line end is whole only at the end of the file.
.at_limit:
    cmp     limit, [file + lookahead.limit]
    je      .whole
.none:
    xor     eax, eax
    restore
    ret
endproc

; preview_next_field: split the next field of the row at hand.
;   in:  rdi = preview*
;   out: eax = 1, and rdi, rsi = the start and end of the field's text; 0 after the last
proc preview_next_field
    save    walk=rdi

    xor     eax, eax
    mov     rdi, [walk + preview.cursor]
    mov     rsi, [walk + preview.row + row.end]
    cmp     rdi, rsi
    ja      .done
    mov     [walk + preview.before], rdi
    invoke  split_field, rdi, rsi, &[walk + preview.field], [walk + preview.file]
    test    byte [walk + preview.field + field.remarks], FIELD_TROUBLE & ~FIELD_LINE_BREAK
    jnz     .bad_quote
.have_field:
    inc     rax
    mov     [walk + preview.cursor], rax
    mov     rdi, [walk + preview.field + field.start]
    mov     rsi, [walk + preview.field + field.end]

    ; What the splitter passed before the text is blanks, and last the opening quote if any.
    xor     eax, eax
    cmp     rdi, [walk + preview.before]
    je      .told
    cmp     byte [rdi - 1], QUOTE
    sete    al
.told:
    mov     [walk + preview.is_quoted], rax
    mov     eax, 1
.done:
    restore
    ret

    ; In free text, split_row took such a quote for text.
.bad_quote:
    mov     rcx, [walk + preview.file]
    cmp     byte [rcx + layout.has_free_text], 0
    je      .have_field
    invoke  split_bare_field, [walk + preview.before], rsi, &[walk + preview.field]
    jmp     .have_field
endproc

; preview_try_row: split a row into lookahead.first with some delimiter, and expect its
; fields of the rows below. The row may be cut off by the end of the preview.
;   in:  rdi = lookahead*, esi = the delimiter, rdx = the row's start
;   out: eax = a PROBLEM or 0
proc preview_try_row
    save    file=rdi, start=rdx

    invoke  layout_begin, rdi, rsi, DIALECT_CSV
    invoke  preview_limit, file
    invoke  split_row, start, rax, &[file + lookahead.first], file
    mov     rcx, [file + lookahead.first + row.fields]
    mov     [file + layout.fields], rcx
    mov     rcx, [file + lookahead.first + row.width]
    mov     [file + layout.width], rcx
    restore
    ret
endproc
