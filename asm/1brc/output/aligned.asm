; The format table, for people: keys to the left of their columns, figures to
; the right of theirs. One pass over the rows finds the widths, a second prints.

%include "include/macros.inc"
%include "runtime/format.inc"
%include "runtime/memory.inc"
%include "runtime/output.inc"
%include "runtime/text.inc"
%include "1brc/output/key.inc"
%include "1brc/output/report.inc"
%include "1brc/output/width.inc"

GAP equ 2

; The width of each column: the figures first, then the keys.
variable aligned_widths, 8

section .rodata
align 4, db 0
figure_titles:
    offsets .min, .mean, .max, .count, .sum
.min:   db  "min", 0
.mean:  db  "mean", 0
.max:   db  "max", 0
.count: db  "count", 0
.sum:   db  "sum", 0

; aligned_print: print the report.
;   in:    nothing
;   out:   nothing
;   fails: with a message and exit status 1, without memory
proc aligned_print
    mov     rdi, [report_state + summary.key_columns]
    lea     rdi, [(rdi + FIGURES) * 8]
    call    memory_take
    mov     [aligned_widths], rax

    xor     edi, edi
    call    aligned_measure_row
    lea     rdi, [aligned_measure_row]
    call    report_rows
    xor     edi, edi
    call    aligned_print_row
    lea     rdi, [aligned_print_row]
    jmp     report_rows
endproc

; aligned_measure_row: widen the columns to hold a row.
;   in:    rdi = entry*, or 0 for the titles
;   out:   nothing
proc aligned_measure_row
    lea     rsi, [aligned_measure_key]
    lea     rdx, [aligned_measure_figure]
    jmp     aligned_cells
endproc

; aligned_print_row: print a row.
;   in:    rdi = entry*, or 0 for the titles
;   out:   nothing
proc aligned_print_row
    lea     rsi, [aligned_print_key]
    lea     rdx, [aligned_print_figure]
    jmp     aligned_cells
endproc

; aligned_cells: call a routine for each cell of a row.
;   in:    rdi = entry*, or 0 for the titles; rsi = the routine for keys, and rdx =
;          that for figures, each (output*, bytes, size, index among its kind)
;   out:   nothing
proc aligned_cells
    alias   row,     rbx
    alias   routine, rbp
    alias   index,   r12
    save    row, routine, index
    frame   DECIMAL_ROOM

    mov     row, rdi
    mov     routine, rdx
    xor     index.d, index.d
    test    row, row
    jz      .key_titles
    call    key_columns
.next_figure:
    test    row, row
    jz      .figure_title
    mov     rdi, rsp
    lea     rsi, [row + entry.stats]
    lea     edx, [index + FIGURE_MIN]
    call    report_figure
    mov     rsi, rsp
    sub     rax, rsi
.has_text:
    lea     rdi, [output_stdout]
    mov     rdx, rax
    mov     rcx, index
    call    routine
    inc     index
    cmp     index, FIGURES
    jb      .next_figure
    restore
    ret

.key_titles:
    mov     rdi, rsi
    call    key_titles
    jmp     .next_figure
.figure_title:
    offset_at rdi, figure_titles, index
    call    text_length
    mov     rsi, rdi
    jmp     .has_text
endproc

; aligned_measure_key: widen a key's column to hold a cell.
;   in:    rsi = bytes; rdx = their count; rcx = the column's index among the keys
;   out:   nothing
proc aligned_measure_key
    save    rcx

    mov     rdi, rsi
    mov     rsi, rdx
    call    width_escaped
    restore
    mov     rdx, rax
    add     rcx, FIGURES
    jmp     aligned_measure_figure
endproc

; aligned_measure_figure: widen a column to hold a cell.
;   in:    rdx = the cell's width; rcx = the column's index in aligned_widths
;   out:   nothing
proc aligned_measure_figure
    mov     rax, [aligned_widths]
    cmp     rdx, [rax + rcx * 8]
    jbe     .done
    mov     [rax + rcx * 8], rdx
.done:
    ret
endproc

; aligned_print_key: print a key's cell, and spaces up to the next column.
;   in:    rdi = output*; rsi = bytes; rdx = their count; rcx = the column's index
;   out:   nothing
proc aligned_print_key
    alias   text,    rbx
    alias   size,    rbp
    alias   padding, r12
    save    text, size, padding

    mov     text, rsi
    mov     size, rdx
    mov     rax, [aligned_widths]
    mov     padding, [rax + (FIGURES + rcx) * 8]
    call    format_escaped
    mov     rdi, text
    mov     rsi, size
    call    width_escaped
    sub     padding, rax
    lea     rdi, [output_stdout]
    mov     esi, ' '
    lea     rdx, [padding + GAP]
    restore
    jmp     output_repeat
endproc

; aligned_print_figure: print a figure's cell, and the gap or the line end after it.
;   in:    rdi = output*; rsi = bytes; rdx = their count; rcx = the figure's index
;   out:   nothing
proc aligned_print_figure
    alias   text,  rbx
    alias   size,  rbp
    alias   index, r12
    save    text, size, index

    mov     text, rsi
    mov     size, rdx
    mov     index, rcx
    mov     rax, [aligned_widths]
    mov     rdx, [rax + index * 8]
    sub     rdx, size
    mov     esi, ' '
    call    output_repeat
    mov     rsi, text
    mov     rdx, size
    call    output_bytes

    cmp     index, FIGURES - 1
    restore
    mov     esi, LF
    je      output_byte
    mov     esi, ' '
    mov     edx, GAP
    jmp     output_repeat
endproc
