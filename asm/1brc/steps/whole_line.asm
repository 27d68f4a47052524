; The cells of the column 0, where the format has filled them with something else. A row's text
; runs from its start to the next line end. Only a quote or a NUL can make it otherwise.

%include "include/macros.inc"
%include "1brc/row/row.inc"
%include "1brc/steps/block.inc"

; whole_line_fill: give each row of a block its text.
;   in:    rdi = worker*, with some rows, and a layout that has .line_pick
proc whole_line_fill
    save    self=rdi, layout, column, index
    frame   needles_size + row_size

    mov     layout, [self + worker.layout]
    mov     column, [layout + layout.line_pick]
    dec     column
    cells_of column, column
    mov     eax, QUOTE
    mov     ecx, LF
    cmp     qword [layout + layout.quotes], QUOTES_NONE
    cmove   eax, ecx
    cmp     byte [layout + layout.ends_at_nul], 0
    je      .has_needle
    xor     eax, eax
.has_needle:
    mov     rdi, rsp
    mov     ecx, needles_size
    rep     stosb

    mov     index, [self + worker.rows]
.next_row:
    invoke  row_pass_marks, [self + worker.row_starts + (index - 1) * 8], [self + worker.chunk_end]
    invoke  search_stop, rdi, rsi, rsp
    cmp     rax, rsi
    je      .has_end
    cmp     byte [rax], QUOTE
    je      .quoted
.has_end:
    sub     rax, rdi
    mov     [column + CELL_STARTS + (index - 1) * 8], rdi
    mov     [column + CELL_SIZES + (index - 1) * 4], eax
    dec     index
    jnz     .next_row
    restore
    ret

.quoted:
    invoke  [layout + layout.own_split], rdi, rsi, &[rsp + needles_size], layout
    mov     rdi, [rsp + needles_size + row.start]
    mov     rax, [rsp + needles_size + row.end]
    jmp     .has_end
endproc
