; The cells of a row that follow its key, and the rows of the formats that have a delimiter.

%ifndef CELLS_INC
%define CELLS_INC

%include "1brc/output/printer.inc"

extern cells_print      ; (printer*, entry*, the byte between figures | that after them << 8); keeps rdi

; Both routines are (printer*, bytes, size), and keep rdi. That for a stored key puts
; the delimiter after each of its columns.
extern cells_print_delimited ; (printer*, the delimiter, a routine for keys, one for titles)

%endif
