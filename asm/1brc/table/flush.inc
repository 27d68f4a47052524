; What the parts of a cache share.

%ifndef FLUSH_INC
%define FLUSH_INC

%include "1brc/table/cache.inc"

; Entries on their way to the table.
struc transfer
    .keys:    resb key_batch_size
    .entries: resq BATCH_KEYS
    .texts:   resb text_list_size
endstruc

SPOOL_ENTRIES equ 12 * KIB

struc spool
    .entries: resq SPOOL_ENTRIES
    .order:   resw SPOOL_ENTRIES
    .parts:   resb SPOOL_ENTRIES        ; their partitions
endstruc

extern flush_map        ; (cache*): merge the entries of its map, which must then be opened anew
extern flush_first      ; (cache*) -> a number that differs from one flush to the next
extern flush_merge      ; (cache*, transfer* with its entries and their count)

extern spool_add        ; (cache*, key_batch*, hashed, of a class below KEY_CLASSES): fill its entries
extern spool_flush      ; (cache*): merge the entries of its spool

%endif
