; The challenge's format: {name=min/mean/max, ...}, with names byte for byte.

%include "include/macros.inc"
%include "runtime/output.inc"
%include "1brc/output/key.inc"
%include "1brc/output/report.inc"

; braces_print: print the report, with at least one decimal in every figure.
;   in:    nothing
;   out:   nothing
proc braces_print
    cmp     qword [report_state + summary.decimals], 1
    adc     qword [report_state + summary.decimals], 0
    cmp     qword [report_state + report.mean_decimals], 1
    adc     qword [report_state + report.mean_decimals], 0

    lea     rdi, [output_stdout]
    mov     esi, '{'
    call    output_byte
    lea     rdi, [braces_row]
    call    report_rows
    lea     rdi, [output_stdout]
    lea_string rsi, "}", LF
    jmp     output_string
endproc

; braces_row: print one row. With no key column, its name is "all".
;   in:    rdi = entry*; rsi = its index
;   out:   nothing
proc braces_row
    alias   row, rbx
    save    row

    mov     row, rdi
    lea     rdi, [output_stdout]
    test    rsi, rsi
    jz      .first_row
    mov     esi, ','
    call    output_byte
    mov     esi, ' '
    call    output_byte
.key:
    mov     rdi, row
    lea     rsi, [braces_column]
    call    key_columns
    lea     rdi, [row + entry.stats]
    lea_string rsi, "=", FIGURE_MIN, "/", FIGURE_MEAN, "/", FIGURE_MAX
    restore
    jmp     report_figures

.first_row:
    cmp     qword [report_state + summary.key_columns], 0
    jne     .key
    lea_string rsi, "all"
    call    output_string
    jmp     .key
endproc

; braces_column: print one column of a key, after a comma unless it is the first.
;   in:    rdi = output*; rsi = bytes; rdx = their count; rcx = the column's index
;   out:   nothing
proc braces_column
    test    rcx, rcx
    jz      output_bytes
    save    rsi, rdx
    mov     esi, ','
    call    output_byte
    restore
    jmp     output_bytes
endproc
