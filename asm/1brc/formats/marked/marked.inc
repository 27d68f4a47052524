; The block of lines that start with # at the top of a file.

%ifndef MARKED_INC
%define MARKED_INC

%include "1brc/formats/csv/csv.inc"

struc block
    .file:       resq 1     ; lookahead*
    .last:       resq 1     ; its last line
    .below:      resq 1     ; the first row below it; 0 if the preview has none
    .header:     resq 1     ; the line that names the columns, or 0
    .marker:     resq 1     ; its MARKER
    .marker_size: resq 1
    .delimiter:  resq 1
    ; Of the row below, for plain.asm.
    .width:      resq 1
    .verdict:    resq 1
    .has_rows:   resq 1     ; 1 if a line of the block may be a row
endstruc

extern plain_judge      ; (block*) -> 1 if it is only comments; may set .header and .delimiter
extern unmark_line      ; (block*, a line's start, 1 if blanks may part its names)

%endif
