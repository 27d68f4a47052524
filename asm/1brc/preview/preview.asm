; Walking over the rows near the start of a file. The cursor of the look-ahead
; stays where it is.

%include "include/macros.inc"
%include "simd/search.inc"
%include "1brc/preview/preview.inc"

; preview_prepare: fix the preview's size, and have it in the window.
;   in:    rdi = lookahead*, rsi = the size of the row at the cursor
proc preview_prepare
    add     rsi, PREVIEW_SIZE
    mov     [rdi + lookahead.preview_size], rsi
    inc     rsi                         ; one byte more tells whether the file goes on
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
    invoke  row_next_line, rax, rsi
    xor     ecx, ecx
    cmp     rax, rsi
    cmove   rax, rcx
    ret
endproc

; preview_move: move the cursor within the preview, whose end stays where it is.
;   in:    rdi = lookahead*, rsi = the new cursor
;   keeps: all but rax
proc preview_move
    mov     rax, [rdi + lookahead.cursor]
    sub     rax, rsi
    add     [rdi + lookahead.preview_size], rax
    mov     [rdi + lookahead.cursor], rsi
    ret
endproc

; preview_pass_to: pass the lines above some byte of the preview.
;   in: rdi = lookahead*, rsi = the byte
proc preview_pass_to
    save    file=rdi, goal=rsi
.next_line:
    invoke  preview_next_line, file, [file + lookahead.cursor]
    dec     rax                         ; no line comes after any goal
    cmp     rax, goal
    jae     .done
    invoke  preview_move, file, &[rax + 1]
    inc     qword [file + lookahead.lines]
    jmp     .next_line
.done:
    restore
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
    pass    rdi, rsi, &[rsi + lookahead.first], rdx
    jmp     preview_begin_row
endproc

; preview_begin_row: the same for any row.
;   in: rdi = preview*, rsi = lookahead*, rdx = row*, rcx = the most rows to give
proc preview_begin_row
    mov     rax, [rdx + row.start]
    mov     [rdi + preview.cursor], rax
    mov     rax, [rdx + row.end]
    mov     [rdi + preview.row + row.end], rax
    mov     rdx, [rdx + row.next]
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
    invoke  captures_split, rdi, limit, &[walk + preview.row], file
    mov     eax, eax
    mov     [walk + preview.problem], rax
    mov     rcx, [walk + preview.row + row.start]
    mov     [walk + preview.cursor], rcx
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

; preview_walk: visit the rows that a preview has left.
;   in:    rdi = preview*; rsi = visit(preview*, argument), which returns 0 to go on; rdx = argument
;   out:   eax = what the last visit returned; 0 if there was none
proc preview_walk
    save    walk=rdi, visit=rsi, argument=rdx
.next_row:
    invoke  preview_next_row, walk
    test    eax, eax
    jz      .done
    invoke  visit, walk, argument
    test    eax, eax
    jz      .next_row
.done:
    restore
    ret
endproc
