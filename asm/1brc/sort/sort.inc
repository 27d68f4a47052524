; Sorting the entries of a table, on as many threads as their number repays.

%ifndef SORT_INC
%define SORT_INC

; So many quadwords after a sorted array are readable, for loops that prefetch.
SORT_PADDING equ 64

; Both give rax = an array of entry*, and rdx = its length. Without memory they
; fail with a message and exit status 1.
extern sort_by_bytes    ; (table*): all entries, by the unsigned bytes of their keys
extern sort_by_plan     ; (table*): the rows that the plan asks for, in its order

%endif
