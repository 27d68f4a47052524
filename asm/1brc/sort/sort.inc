; Sorting the entries of a table, on as many threads as their number repays.
;
; The sort first divides the entries into buckets that follow one another in the
; order. The reader of the result has each bucket finished just before it
; reads it, so that its entries are fetched from memory once for both.

%ifndef SORT_INC
%define SORT_INC

%include "1brc/sort/order.inc"

; So many quadwords after the entries are readable, for loops that prefetch.
SORT_PADDING equ 16

; The state of a sort. A sorted* is also the order* of it.
struc sorted
    .order:        resb order_size
    .table:        resq 1
    ; What sort_table adds.
    .entries:      resq 1   ; an array of entry*
    .count:        resq 1   ; how many of them are wanted; the last bucket may hold more
    .buckets:      resq 1   ; at least 1
    .starts:       resq 1   ; an array: each bucket's first index, and one after the last
    .scratch_size: resq 1   ; what a thread needs for sort_finish
    .scratch:      resq 1   ; so much, for the main thread
    .is_finished:  resq 1   ; set this once every bucket is
endstruc

; Without memory, these two fail with a message and exit status 1.
extern sort_table       ; (sorted* with its order and table, the most entries that are wanted)
extern sort_by_bytes    ; (table*) -> sorted*: all entries, by the unsigned bytes of their keys

extern sort_finish      ; (sorted*, bucket, scratch) -> rax, rdx = its first index and that after the last

%endif
