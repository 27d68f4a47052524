; The format table, for people: keys to the left of their columns, figures to
; the right of theirs. One pass over the rows finds the widths, a second prints.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/aggregate/entry.inc"
%include "1brc/table/key.inc"
%include "1brc/output/aligned.inc"
%include "1brc/output/report.inc"
%include "1brc/output/width.inc"

%define ELLIPSIS `\u2026`

; A wider cell sticks out of its column, so that one long key does not pad all rows.
WIDEST equ 512

define_style aligned_style, escape_visibly, "", ASCII_ONLY, DELETE

section .rodata
align 16, db 0
spaces: times 16 db ' '

struc aligned_frame
    .printer:     resq 1
    .for_keys:    resq 1
    .for_figures: resq 1
    .figure:      resb FIGURE_ROOM
endstruc

; aligned_print: print the report.
;   in:    rdi = printer*
;   out:   nothing
;   fails: with a message and exit status 1, without memory
proc aligned_print
    save    self=rdi

    call    aligned_measure
    invoke  aligned_print_row, self, 0
    pass    self, &[aligned_print_row]
    restore
    jmp     report_rows
endproc

; aligned_measure: find the widths of the columns.
;   in:    rdi = the main printer*
;   fails: as aligned_print
proc aligned_measure
    save    self=rdi

    mov     rdi, [the_plan + plan.key_count]
    invoke  memory_take, &[grid_size + (rdi + MAX_FIGURES) * 8]
    mov     [self + printer.context], rax
    invoke  aligned_measure_row, self, 0
    pass    self, &[aligned_measure_row]
    restore
    jmp     report_rows
endproc

; aligned_measure_row: widen the columns to hold a row.
;   in:    rdi = printer*; rsi = entry*, or 0 for the titles
;   out:   nothing
proc aligned_measure_row
    lea     rdx, [aligned_widen]
    mov     rcx, rdx
    jmp     aligned_cells
endproc

; aligned_print_row: print a row.
;   in:    rdi = printer*; rsi = entry*, or 0 for the titles
;   out:   nothing
proc aligned_print_row
    call    aligned_print_cells
    append  `\n`
    ret
endproc

; aligned_print_cells: print a row without its line end.
;   in:    as aligned_print_row
;   out:   rdi is kept
proc aligned_print_cells
    save    rdi

    lea     rcx, [aligned_print_figure]
    lea     rax, [aligned_print_title]
    test    rsi, rsi
    cmovz   rcx, rax
    invoke  aligned_cells, rdi, rsi, &[aligned_print_key], rcx
    restore
    ret
endproc

; aligned_cells: call a routine for each cell of a row.
;   in:    rdi = printer*; rsi = entry*, or 0 for the titles; rdx = the routine for
;          keys, and rcx = that for figures, each (printer*, bytes, size, the
;          cell's width, the address of the column's width, 1 for the last column)
;   out:   nothing
proc aligned_cells
    alias   cursor, r12                 ; in the key, and then among the figures
    save    row=rsi, width, cursor, limit, left, text
    frame   aligned_frame_size

    mov     [rsp + aligned_frame.printer], rdi
    mov     [rsp + aligned_frame.for_keys], rdx
    mov     [rsp + aligned_frame.for_figures], rcx
    mov     width, [rdi + printer.context]
    add     width, grid.widths
    mov     rax, [rdi + printer.result]
    mov     cursor, [rax + result.titles]
    mov     limit, [rax + result.titles_size]
    test    row, row
    jz      .has_key
    lea     cursor, [row + entry.key]
    mov     limit.d, [row + entry.key_size]
.has_key:
    add     limit, cursor
    mov     left, [the_plan + plan.key_count]
    jmp     .count_down
.next_column:
    mov     text, cursor
    invoke  key_column_end, cursor, limit
    lea     cursor, [rax + JOINT_SIZE]
    invoke  width_escaped, rdi, rax, [the_plan + plan.key_count]
    lea     rdx, [cursor - JOINT_SIZE]
    sub     rdx, text
    invoke  [rsp + aligned_frame.for_keys], [rsp + aligned_frame.printer], text, rdx, rax, width
    add     width, 8
.count_down:
    dec     left
    jns     .next_column

    mov     rax, [rsp + aligned_frame.printer]
    list_figures cursor, limit, rax
.next_figure:
    mov     rdx, [cursor + printed.figure]
    test    row, row
    jz      .title
    lea     text, [rsp + aligned_frame.figure]
    invoke  [cursor + printed.write], text, row, rdx, [cursor + printed.decimals]
    sub     rax, text
    mov     rdx, rax
.has_text:
    mov     rdi, [rsp + aligned_frame.printer]
    mov     rsi, text
    mov     rcx, rax
    mov     r8, width
    add     cursor, printed_size
    cmp     cursor, limit
    sete    r9b
    call    [rsp + aligned_frame.for_figures]
    add     width, 8
    cmp     cursor, limit
    jb      .next_figure
    restore
    ret

.title:
    mov     text, [rdx + figure.title]
    mov     left, [rdx + figure.title_size]
    invoke  width_escaped, text, &[text + left], 1
    mov     rdx, left
    jmp     .has_text
endproc

; aligned_widen: widen a column to hold a cell. Other threads may be doing the same.
;   in:    rcx = the cell's width; r8 = the address of the column's
;   out:   nothing
proc aligned_widen
    cmp     rcx, WIDEST
    ja      .done
    mov     rax, [r8]
.try:
    cmp     rcx, rax
    jbe     .done
    lock cmpxchg [r8], rcx
    jne     .try
.done:
    ret
endproc

; aligned_print_key: print a key's cell, and spaces up to the next column.
;   in:    as a routine of aligned_cells
;   out:   nothing
proc aligned_print_key
    mov     rax, [r8]
    sub     rax, rcx
    jae     .has_padding
    mov     rax, [rdi + printer.context]
    mov     rax, [rax + grid.cuts_keys]
    test    rax, rax
    jnz     aligned_print_cut_key
.has_padding:
    push    rax
    invoke  escape_key, rdi, rsi, rdx, &[aligned_style]
    pop     rsi
    add     rsi, GAP
    jmp     printer_spaces
endproc

; aligned_print_cut_key: print as much of a key's cell as fits before an ellipsis, and the spaces.
;   in:    as a routine of aligned_cells
proc aligned_print_cut_key
    save    self=rdi, text=rsi, room
    mov     room, [r8]
    sub     room, 1
    adc     room, 0                     ; even a column of no width gets its ellipsis
    invoke  width_fit, text, &[text + rdx], [the_plan + plan.key_count], room
    mov     room, rdx
    sub     rax, text
    invoke  escape_key, self, text, rax, &[aligned_style]
    append  ELLIPSIS
    pass    rdi, &[room + GAP]
    restore
    jmp     printer_spaces
endproc

; aligned_print_figure: print a figure's cell, and the gap after it unless it is the last.
; It needs no escapes, and is never wider than its column.
;   in:    as a routine of aligned_cells
;   out:   nothing
proc aligned_print_figure
    alias   cursor, r10
    alias   limit,  r11
    mov     cursor, [rdi + printer.cursor]
    mov     limit, [r8]
    add     limit, cursor
    movdqa  xmm0, [spaces]
.next_spaces:
    movdqu  [cursor], xmm0
    add     cursor, 16
    cmp     cursor, limit
    jb      .next_spaces
    neg     rdx
    sub     rsi, rdx
.next_vector:
    movdqu  xmm0, [rsi + rdx]
    movdqu  [limit + rdx], xmm0
    add     rdx, 16
    js      .next_vector
    mov     word [limit], "  "
    lea     rsi, [limit + GAP]
    test    r9b, r9b
    cmovnz  rsi, limit
    jmp     printer_commit
endproc

; aligned_print_title: print a figure's title likewise.
;   in:    as a routine of aligned_cells
;   out:   nothing
proc aligned_print_title
    save    r9

    push    rsi
    push    rdx
    mov     rsi, [r8]
    sub     rsi, rcx
    call    printer_spaces
    pop     rdx
    pop     rsi
    invoke  escape_text, rdi, rsi, rdx, &[aligned_style]
    restore
    test    r9b, r9b
    jnz     .done
    append  "  "
.done:
    ret
endproc
