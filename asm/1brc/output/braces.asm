; The challenge's format: {name=min/mean/max, ...}, with names byte for byte.
; Other questions have all their figures in place of those three.

%include "include/macros.inc"
%include "1brc/aggregate/entry.inc"
%include "1brc/output/cells.inc"
%include "1brc/output/report.inc"
%include "1brc/plan/plan.inc"

; A classic plan's first figures are min, mean and max.
CLASSIC_FIGURES equ 3

define_style braces_style, escape_on_terminal, ",", ANY_BYTES, DELETE

; braces_print: print the report. A classic plan's figures get at least one decimal.
;   in:    rdi = printer*
;   out:   nothing
proc braces_print
    save    self=rdi

    cmp     qword [the_plan + plan.is_classic], 0
    je      .print
    invoke  cells_prepare, 1
    lea     rax, [cells_list + CLASSIC_FIGURES * cell_size]
    mov     [cells_end], rax
.print:
    invoke  printer_string, self, "{"
    invoke  report_rows, rdi, &[braces_row]
    pass    self, `}\n`
    restore
    jmp     printer_string
endproc

; braces_row: print one row. With no key column, its name is "all".
;   in:    rdi = printer*; rsi = entry*
;   out:   nothing
proc braces_row
    save    row=rsi

    cmp     qword [rdi + printer.row], 0
    je      .first_row
    append  ", "
.key:
    invoke  escape_key, rdi, &[row + entry.key], dword [row + entry.key_size], &[braces_style]
    append  "="
    pass    rdi, row, '/'
    restore
    jmp     cells_print

.first_row:
    cmp     qword [the_plan + plan.key_count], 0
    jne     .key
    append  "all"
    jmp     .key
endproc
