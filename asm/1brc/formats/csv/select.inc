; The state of csv_fill, while it takes one chunk.

%ifndef CSV_SELECT_INC
%define CSV_SELECT_INC

%include "simd/select.inc"
%include "1brc/formats/delimited/stretch.inc"

struc selector
    .portion:   resb portion_size
    .heads:     resb heads_size
    .kernel:    resq 1
    .trims:     resq 1              ; 1 once a field may have blanks or quotes around it
    .credit:    resq 1              ; falls with each odd row, and rises with the others
    .suspects:  resb BLOCK_ROWS / 8 + 8
    .ranks:     resw MAX_PICKS      ; for each pick, the offset of its first mark in a row's
    .selection: resb selection_size
endstruc

extern selector_open        ; (selector*, layout*) -> 0 if the layout or the CPU does not allow one
extern selector_set_rules   ; (selector*, layout*, SELECT bits): after a change of those, or of .trims

%endif
