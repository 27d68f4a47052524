; A worker's cache: a hash map of its own in front of a shared table. Rows are
; added to the cache's entries without any lock. A full cache is flushed: its
; entries are merged into the table, and it starts anew.

%ifndef CACHE_INC
%define CACHE_INC

%include "1brc/table/table.inc"

struc cache
    .map:     resb map_size
    .table:   resq 1
    .budget:  resq 1            ; the bytes at which it is flushed
    .held:    resq 1            ; bytes that its states hold outside their entries
    .lookups: resq 1            ; since the last flush
    .spool:   resq 1            ; spool*, once it has been needed
    .spooled: resq 1            ; its entries
    .spooling: resq 1           ; the flushes until the map is tried again
    .memory:  resb arena_size   ; of the map
    .lasting: resb arena_size   ; of what it adds to the table
endstruc

extern cache_open       ; (cache*, table*, shape*): the cache is zeroed or closed
extern cache_find       ; (cache*, key_batch*, hashed): fill its entries
extern cache_trim       ; (cache*): flush it if it is full; its entries are gone then
extern cache_widen      ; (cache*): make its entries wide; they move
extern cache_flush      ; (cache*): flush it
extern cache_close      ; (cache*): flush it, and give back its memory

%endif
