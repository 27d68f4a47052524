; The format table, for people: keys to the left of their columns, figures to
; the right of theirs. One pass over the rows finds the widths, a second prints.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/aggregate/entry.inc"
%include "1brc/output/cells.inc"
%include "1brc/output/report.inc"
%include "1brc/output/width.inc"
%include "1brc/plan/plan.inc"
%include "1brc/sort/key_column.inc"

GAP equ 2

; A wider cell sticks out of its column, so that one long key does not pad all rows.
WIDEST equ 512

define_style aligned_style, escape_visibly, "", ASCII_ONLY, DELETE

struc aligned_frame
    .printer:     resq 1
    .for_keys:    resq 1
    .for_figures: resq 1
    .figure:      resb FIGURE_ROOM
endstruc

; The address of a quadword for each column: first the key's, then the figures'.
variable aligned_widths, 8
variable aligned_titles, 8
variable aligned_titles_size, 8

; aligned_print: print the report.
;   in:    rdi = printer*
;   out:   nothing
;   fails: with a message and exit status 1, without memory
proc aligned_print
    alias   self, rbx
    save    self

    mov     self, rdi
    mov     rdi, [the_plan + plan.key_count]
    lea     rdi, [(rdi + MAX_FIGURES) * 8]
    call    memory_take
    mov     [aligned_widths], rax
    call    cells_key_titles
    mov     [aligned_titles], rax
    mov     [aligned_titles_size], rdx

    xor     esi, esi
    call    aligned_measure_row
    mov     rdi, self
    lea     rsi, [aligned_measure_row]
    call    report_rows
    mov     rdi, self
    xor     esi, esi
    call    aligned_print_row
    mov     rdi, self
    lea     rsi, [aligned_print_row]
    restore
    jmp     report_rows
endproc

; aligned_measure_row: widen the columns to hold a row.
;   in:    rsi = entry*, or 0 for the titles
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
    save    rdi

    lea     rdx, [aligned_print_key]
    lea     rcx, [aligned_print_figure]
    call    aligned_cells
    restore
    append  `\n`
    ret
endproc

; aligned_cells: call a routine for each cell of a row.
;   in:    rdi = printer*; rsi = entry*, or 0 for the titles; rdx = the routine for
;          keys, and rcx = that for figures, each (printer*, bytes, size, the
;          cell's width, the address of the column's width, 1 for the last column)
;   out:   nothing
proc aligned_cells
    alias   row,    rbx
    alias   width,  rbp
    alias   cursor, r12                 ; in the key, and then in the list of cells
    alias   limit,  r13
    alias   left,   r14
    alias   text,   r15
    save    row, width, cursor, limit, left, text
    frame   aligned_frame_size

    mov     [rsp + aligned_frame.printer], rdi
    mov     [rsp + aligned_frame.for_keys], rdx
    mov     [rsp + aligned_frame.for_figures], rcx
    mov     row, rsi
    mov     width, [aligned_widths]
    mov     cursor, [aligned_titles]
    mov     limit, [aligned_titles_size]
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
    mov     rdi, cursor
    mov     rsi, limit
    call    key_column_end
    lea     cursor, [rax + JOINT_SIZE]
    mov     rsi, rax
    mov     rdx, [the_plan + plan.key_count]
    call    width_escaped
    mov     rdi, [rsp + aligned_frame.printer]
    mov     rsi, text
    lea     rdx, [cursor - JOINT_SIZE]
    sub     rdx, text
    mov     rcx, rax
    mov     r8, width
    call    [rsp + aligned_frame.for_keys]
    add     width, 8
.count_down:
    dec     left
    jns     .next_column

    lea     cursor, [cells_list]
.next_figure:
    mov     rdx, [cursor + cell.figure]
    test    row, row
    jz      .title
    lea     text, [rsp + aligned_frame.figure]
    mov     rdi, text
    mov     rsi, row
    mov     rcx, [cursor + cell.decimals]
    call    figure_write
    sub     rax, text
    mov     rdx, rax
.has_text:
    mov     rdi, [rsp + aligned_frame.printer]
    mov     rsi, text
    mov     rcx, rax
    mov     r8, width
    add     cursor, cell_size
    cmp     cursor, [cells_end]
    sete    r9b
    call    [rsp + aligned_frame.for_figures]
    add     width, 8
    cmp     cursor, [cells_end]
    jb      .next_figure
    restore
    ret

.title:
    mov     text, [rdx + figure.title]
    mov     left, [rdx + figure.title_size]
    mov     rdi, text
    lea     rsi, [text + left]
    mov     edx, 1
    call    width_escaped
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
    xor     eax, eax
.has_padding:
    push    rax
    lea     rcx, [aligned_style]
    call    escape_key
    pop     rsi
    add     rsi, GAP
    jmp     printer_spaces
endproc

; aligned_print_figure: print a figure's cell, and the gap after it unless it is the last.
;   in:    as a routine of aligned_cells
;   out:   nothing
proc aligned_print_figure
    save    r9

    push    rsi
    push    rdx
    mov     rsi, [r8]
    sub     rsi, rcx
    call    printer_spaces
    pop     rdx
    pop     rsi
    lea     rcx, [aligned_style]
    call    escape_text
    restore
    test    r9b, r9b
    jnz     .done
    append  "  "
.done:
    ret
endproc
