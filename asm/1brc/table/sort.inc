; The entries of a table in the order of their keys, by unsigned bytes.

%ifndef SORT_INC
%define SORT_INC

%include "1brc/table/table.inc"

struc item
    .word:  resq 1      ; the part of the key that is being compared
    .entry: resq 1
endstruc

; How many items ahead an entry is fetched into the cache. As many are readable
; after the last.
PREFETCH_ITEMS equ 24

extern sort_table       ; (table*) -> rax, rdx = start and end of the items of the entries with rows

%endif
