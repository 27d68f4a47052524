; The parts of the format table that the format bars builds on.

%ifndef ALIGNED_INC
%define ALIGNED_INC

; The spaces between two columns.
GAP equ 2

; The printer.context of both.
struc grid
    .cuts_keys: resq 1      ; 1 if a key that is wider than its column is cut short
    .widths:                ; a quadword for each column of the key, and each figure
endstruc

extern aligned_measure      ; (the main printer*): give it a grid that holds all rows; finishes the sort
extern aligned_print_cells  ; (printer*, entry*, or 0 for the titles): a row without its line end

%endif
