; R writes a name before each row, and no title for it:
;
;   "site" "temp"                 "" "site" "temp"
;   "1" "north" 12.5      is      "1" "north" 12.5
;
; Such a header is copied with an empty title in front, and is an ordinary one from then
; on. Rows with unquoted commas or spaces in a field are one field too wide as well, so it
; takes R's quotes, or tabs, to be sure.

%include "include/macros.inc"
%include "1brc/formats/delimited/delimited.inc"

EMPTY_TITLE_SIZE equ 3  ; two quotes and the delimiter

; row_names_next_field: split the next field, and tell whether R may have written it.
;   in:  rdi = preview*
;   out: eax = 1 if there is one, and it is quoted or the delimiter is a tab; rdi, rsi = its text
proc row_names_next_field
    save    walk=rdi

    call    delimited_next_field
    mov     rcx, [walk + preview.file]
    cmp     qword [rcx + layout.delimiter], TAB
    je      .done
    and     eax, [walk + preview.is_quoted]
.done:
    restore
    ret
endproc

; row_names_recognise: tell whether the rows below the first one start with a row name.
;   in:  rdi = lookahead*
;   out: eax = 1 or 0
proc row_names_recognise
    alias   count, rbp                  ; of titles
    save    file=rdi, count
    frame   preview_size

    invoke  preview_begin_first, rsp, file, HEADER_ROWS
    xor     count.d, count.d
.next_title:
    invoke  row_names_next_field, rsp
    test    eax, eax
    jz      .done
    invoke  kind_of, rdi, rsi, file
    cmp     eax, KIND_WORD
    jne     .no
    inc     count
    cmp     count, [file + layout.fields]
    jb      .next_title

    push    0                           ; the widest row
    invoke  preview_walk, &[rsp + 8], &[row_names_check_row], rsp
    pop     rcx
    test    eax, eax
    jnz     .no
    inc     count
    cmp     rcx, count
    sete    al
    jmp     .done
.no:
    xor     eax, eax
.done:
    restore
    ret
endproc

; row_names_add_title: make lookahead.first a copy of the header, with an empty title in front.
;   in:    rdi = lookahead*
;   fails: with a message, if there is no memory
proc row_names_add_title
    save    file=rdi

    call    keep_header
    sub     qword [file + lookahead.first + row.start], EMPTY_TITLE_SIZE
    mov     rax, [file + lookahead.first + row.start]
    mov     word [rax], QUOTE << 8 | QUOTE
    mov     cl, [file + layout.delimiter]
    mov     [rax + 2], cl
    inc     qword [file + lookahead.first + row.fields]
    inc     qword [file + lookahead.first + row.width]
    inc     qword [file + layout.fields]
    inc     qword [file + layout.width]
    restore
    ret
endproc

; row_names_check_row: see whether a row has more fields than the header, and starts as R's do;
; or is the header again.
;   in:    rdi = preview*, rsi = the address of the greatest width so far
;   out:   eax = 0 if so, else 1
proc row_names_check_row
    push    rdi
    push    rsi
    mov     rcx, [rdi + preview.file]
    invoke  repeat_has_texts, &[rdi + preview.row], [rcx + lookahead.first + row.start], \
            [rcx + lookahead.first + row.end], rcx
    pop     rsi
    pop     rdi
    test    eax, eax
    jnz     .judged
    mov     rax, [rdi + preview.row + row.width]
    cmp     rax, [rsi]
    cmovb   rax, [rsi]
    mov     [rsi], rax
    mov     rcx, [rdi + preview.file]
    mov     rcx, [rcx + layout.fields]
    xor     eax, eax
    cmp     rcx, [rdi + preview.row + row.fields]
    jae     .judged
    call    row_names_next_field
.judged:
    xor     eax, 1
    ret
endproc
