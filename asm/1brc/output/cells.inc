; The cells of a row that follow its key, and the titles of the key's columns.

%ifndef CELLS_INC
%define CELLS_INC

%include "1brc/aggregate/aggregate.inc"

struc cell
    .figure:   resq 1   ; figure*
    .decimals: resq 1
endstruc

extern cells_list       ; a `cell` for each figure of the plan
extern cells_end        ; the address after the last that is printed

extern cells_prepare    ; ()
extern cells_print      ; (printer*, entry*, the byte between figures | that after them << 8); keeps rdi
extern cells_key_titles ; () -> rax, rdx = bytes and size of a stored key; may fail for memory

%endif
