; A stretch of a chunk whose separators have been indexed, on its way into blocks.

%ifndef STRETCH_INC
%define STRETCH_INC

%include "1brc/row/row.inc"
%include "1brc/steps/block.inc"

OFFSET_SIZE equ 2       ; in the lists of the index

struc stretch
    ; (worker*, stretch*): sort the next rows, as many as the block has room for, into ordinary
    ; and odd ones. The ordinary ones join the block, without cells.
    .list:       resq 1
    ; (worker*, stretch*, the first new row, a position, cells*): fill a column's cells.
    .extract:    resq 1
    .text:       resq 1     ; the address of offset 0
    .line_ends:  resq 1     ; the lengths of the index's two lists
    .separators: resq 1
    ; The next row.
    .line:       resq 1     ; its entry among the line ends
    .before:     resq 1     ; the entry among the separators that comes before it, from -1
    .start:      resq 1     ; its address
    ; For each row of the block that came from the index, two entries among the separators.
    .firsts:     resw BLOCK_ROWS    ; the one before its first field
    .lasts:      resw BLOCK_ROWS    ; its line end
    .odd_count:  resq 1
    .odd_rows:   resq BLOCK_ROWS    ; the addresses of those that are for the general splitter
    .index:      resb field_index_size
endstruc
SEPARATORS equ stretch.index + field_index.separators
LINE_ENDS  equ stretch.index + field_index.line_ends

extern stretch_fill         ; (worker*, start, end, .list, .extract) -> as format.fill
extern delimited_trim           ; (worker*, cells*, the first row): take off quotes or blanks
extern delimited_is_ordinary    ; (a row's start, layout*) -> 1, or 0 if it is for format.split
extern delimited_list, delimited_extract

%endif
