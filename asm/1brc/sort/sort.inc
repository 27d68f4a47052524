; Sorting the entries of a table, on as many threads as their number repays.
;
; The sort first divides the entries into buckets that follow one another in the
; order. The reader of the result has each bucket finished just before it
; reads it, so that its entries are fetched from memory once for both.

%ifndef SORT_INC
%define SORT_INC

; So many quadwords after the entries are readable, for loops that prefetch.
SORT_PADDING equ 16

struc sorted
    .entries:      resq 1   ; an array of entry*
    .count:        resq 1   ; how many of them are wanted; the last bucket may hold more
    .buckets:      resq 1   ; at least 1
    .scratch_size: resq 1   ; what a thread needs for sort_finish
    .scratch:      resq 1   ; so much, for the main thread
    .is_finished:  resq 1   ; set this once every bucket is
    .starts:                ; a quadword for each bucket, its first index, and one after the last
endstruc

; Both give a sorted*. Without memory they fail with a message and exit status 1.
; A table's buckets are finished in the order that the latest of these calls chose.
extern sort_by_bytes    ; (table*): all entries, by the unsigned bytes of their keys
extern sort_by_plan     ; (table*): the rows that the plan asks for, in its order

extern sort_finish      ; (sorted*, bucket, scratch) -> rax, rdx = its first index and that after the last

%endif
