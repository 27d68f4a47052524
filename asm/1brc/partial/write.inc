; What the files that write a partial share.

%ifndef WRITE_INC
%define WRITE_INC

%include "1brc/output/report.inc"
%include "1brc/partial/grammar.inc"

; print BYTES...: print a constant text to the printer* in rdi, which is kept.
%macro print 1+
    lea_string rsi, %1
    call    printer_string
%endmacro

extern head_print       ; (printer*): the lines before the rows

; These keep rdi.
extern field_print_key    ; (printer*, stored key, size): each column after a tab
extern field_print_text   ; (printer*, bytes, size): after a tab
extern field_print_bytes  ; (printer*, bytes, size): as they are
extern field_print_number ; (printer*, number, the byte before it)
extern pair_lines_label    ; (printer*, the entry* of its row, subject): for each that is printed
extern pair_lines_print    ; (the main printer*): after the rows, print the texts of `distinct`

%endif
