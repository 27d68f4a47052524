; Trying a delimiter on the preview: its layout, its first row, and the fields of any row.

%include "include/macros.inc"
%include "1brc/formats/delimited/delimited.inc"

; delimited_begin: begin a layout whose quotes count, unless an option says otherwise.
;   in:    rdi = layout*, esi = a byte, DELIMITER_NONE or DELIMITER_BLANKS
proc delimited_begin
    call    layout_begin
    cmp     qword [rdi + layout.delimiter], DELIMITER_NONE
    setne   al
    and     al, [the_plan + plan.ragged]
    mov     [rdi + layout.is_ragged], al
    mov     rax, [rdi + layout.given_quotes]
    cmp     eax, QUOTES_NONE
    je      .done
    xor     ecx, ecx
    cmp     eax, QUOTES_BACKSLASH
    sete    cl
    mov     [rdi + layout.quotes], rcx  ; which leaves QUOTES_DOUBLE for an unnamed style
    imul    ecx, FIELDS_BACKSLASH
    mov     [rdi + layout.index_rules], rcx
    or      byte [rdi + layout.classes + QUOTE], CLASS_QUOTE
    mov     byte [rdi + layout.one_line], 0
.done:
    jmp     [rdi + format.begin]
endproc

; delimited_prepare: fix the preview's size for the line at the cursor, and have it in the window.
;   in:    rdi = lookahead*, whose layout is lost
;   fails: with a message, if the line is too long
proc delimited_prepare
    save    file=rdi, size
    frame   field_size

    ; With no delimiter, a field runs to the first line end that is outside its quotes.
    invoke  delimited_begin, rdi, DELIMITER_NONE
.look:
    invoke  split_field, [file + lookahead.cursor], [file + lookahead.limit], rsp, file
    mov     size, rax
    sub     size, [file + lookahead.cursor]
    invoke  lookahead_holds, file, rax
    test    eax, eax
    jz      .look
    pass    file, size
    restore
    jmp     preview_prepare
endproc

; delimited_try_row: split a row into lookahead.first with some delimiter, and expect its
; fields of the rows below. The row may be cut off by the end of the preview.
;   in:  rdi = lookahead*, esi = the delimiter, rdx = the row's start
;   out: eax = a PROBLEM or 0
proc delimited_try_row
    save    file=rdi, start=rdx

    call    delimited_begin
    invoke  preview_limit, file
    invoke  [file + format.split], start, rax, &[file + lookahead.first], file
    mov     rcx, [file + lookahead.first + row.fields]
    mov     [file + layout.fields], rcx
    mov     rcx, [file + lookahead.first + row.width]
    mov     [file + layout.width], rcx
    restore
    ret
endproc

; delimited_next_field: split the next field of the row at hand.
;   in:  rdi = preview*
;   out: eax = 1, and rdi, rsi = the start and end of the field's text; 0 after the last
proc delimited_next_field
    save    walk=rdi

    xor     eax, eax
    mov     rdi, [walk + preview.cursor]
    mov     rsi, [walk + preview.row + row.end]
    cmp     rdi, rsi
    ja      .done
    mov     [walk + preview.before], rdi
    invoke  split_loose_field, rdi, rsi, &[walk + preview.field], [walk + preview.file]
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
endproc
