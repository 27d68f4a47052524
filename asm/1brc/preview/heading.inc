; The fields of a file's first row, as the names that columns are looked up in.

%ifndef HEADING_INC
%define HEADING_INC

%include "1brc/plan/term.inc"

; Enough for the cells and the text of most first rows.
HEADING_ROOM equ 8 * KIB

; A heading and its memory. The heading comes first, so this serves as one.
struc held_heading
    .heading: resb heading_size
    .taken:   resq 1    ; the size of the pages at heading.cells, if .room was too small
    .room:    resb HEADING_ROOM
endstruc

extern heading_read         ; (held_heading*, row*, layout*); the cells may point into the row
extern heading_of_names     ; (held_heading*, "a|b") -> the same heading*, for format.names
extern heading_has_names    ; (lookahead*) -> 1 if the first row has every column that was named
extern heading_release      ; (held_heading*)
extern heading_plain_name   ; (heading*, number) -> rax, rdx = a name that a command can use, or rdx = 0
extern heading_list         ; (output*, heading*, fields to list): the columns, for a message

%endif
