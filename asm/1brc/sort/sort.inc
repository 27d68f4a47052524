; Sorting the entries of a table, on as many threads as their number repays.
;
; The sort first divides the entries into buckets that follow one another in the
; order. The reader of the result has each bucket finished just before it
; reads it, so that its entries are fetched from memory once for both.

%ifndef SORT_INC
%define SORT_INC

%include "1brc/sort/order.inc"

; So many quadwords after the entries are readable, for loops that prefetch.
SORT_PADDING equ 32

; About so many entries share a bucket.
BUCKET_ENTRIES equ 2048

; The state of a sort. A sorted* is also the order* of it.
struc sorted
    .order:        resb order_size
    .table:        resq 1
    ; What sort_table adds.
    .entries:      resq 1   ; an array of entry*
    .count:        resq 1   ; how many of them are wanted; the last bucket may hold more
    .buckets:      resq 1   ; at least 1
    .starts:       resq 1   ; an array: each bucket's first index, and one after the last
    .states:       resq 1   ; the size of an entry's states, if there are several buckets
    .scratch_size: resq 1   ; what a thread needs for sort_finish
    .scratch:      resq 1   ; so much, for the main thread
    .is_finished:  resq 1   ; set this once every bucket is
    ; Under order.per, each is an array with an element for each bucket.
    .unwanted:     resq 1   ; a byte: 1 if all its entries are beyond the quota; or no array
    .kept:         resq 1   ; a quadword: how many entries quota_apply has left in it
endstruc

; Without memory, these three fail with a message and exit status 1.
extern sort_table       ; (sorted* with its order and table, the most entries that are wanted)
extern quota_apply      ; (sorted*): after that, under order.per, keep so many of each value
extern sort_by_bytes    ; (table*) -> sorted*: all entries, by the unsigned bytes of their keys

extern sort_finish      ; (sorted*, bucket, scratch) -> rax, rdx = its first index and that after the last;
                        ; rcx = its entries, to read until the scratch space is used again

%endif
