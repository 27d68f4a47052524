; The fast way through files of the CSV dialect.

%ifndef CSV_INC
%define CSV_INC

%include "simd/fields.inc"
%include "simd/numbers.inc"
%include "1brc/fields/key_cache.inc"

extern csv_scan         ; (worker*, start, end) -> as rows_parse

; What follows is shared by the scanner's own files.

ENTRY_SIZE   equ 2      ; in the lists of a block
BEFORE_BLOCK equ -1     ; stands for the separator before a block's first field
MOST_ROWS    equ 512    ; any more are left to the next block

; Aligned to a cache line.
struc block
    .worker:     resq 1
    .limit:      resq 1 ; of the chunk
    .key_starts: resq 1 ; the separators, from the one before the key columns on
    .key_ends:   resq 1 ; and from the one after them
    .least_fill: resq 1 ; minus the longest key for the key_cache; above 0 if none is
    .start:      resq 1
    .rows:       resq 1
    .entries:    resd 1 ; in the separators
                 resw 1
    .before:     resw 1 ; BEFORE_BLOCK, as entry -1 of the separators
    .index:      resb field_index_size

    ; For each row.
    .firsts:     resw MOST_ROWS     ; the entry before its first field
    .sizes:      resw MOST_ROWS     ; of its value, without quotes; 0 if the row is not ordinary
    .numbers:    resq MOST_ROWS     ; its value's last bytes, and then its short_number
    .slots:      resq MOST_ROWS     ; the key_cache_slot* for its key
    .texts:      resb MOST_ROWS * KEY_CACHE_TEXT_SIZE
endstruc
BLOCK_SEPARATORS equ block.index + field_index.separators
BLOCK_LINE_ENDS  equ block.index + field_index.line_ends

extern csv_row_start    ; (block*, row) -> where it starts; the row may be .rows
extern extract_block     ; (block*): fill .firsts, .sizes, .numbers and .texts
extern aggregate_block       ; (block*) -> rax = rows taken, before the bad one if edx = 1

%endif
