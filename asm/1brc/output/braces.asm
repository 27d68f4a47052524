; The challenge's format: {name=min/mean/max, ...}, with names byte for byte.
; The figures are those that the plan shows.

%include "include/macros.inc"
%include "1brc/aggregate/entry.inc"
%include "1brc/plan/plan.inc"
%include "1brc/output/cells.inc"
%include "1brc/output/report.inc"

define_style braces_style, escape_on_terminal, ",", ANY_BYTES, DELETE

; braces_print: print the report.
;   in:    rdi = printer*
;   out:   nothing
proc braces_print
    save    self=rdi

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
