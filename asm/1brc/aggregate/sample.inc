; A sample: all the values of one key in one column. It is the state of the
; percentiles. A zeroed one is empty.

%ifndef SAMPLE_INC
%define SAMPLE_INC

%include "1brc/aggregate/runs.inc"

struc sample
    .cursor: resq 1     ; in a buffer of values that are not sorted yet
    .limit:  resq 1
    .start:  resq 1
    .runs:   resq 1     ; runs* of the other values, or 0
endstruc

; In each, `size` is that of a value.
extern sample_make_room ; (sample*, size) -> the change in its bytes; for a buffer that is full
extern sample_merge     ; (sample*, size, other): the other is used up
extern sample_sort      ; (sample*, size): put all values into the runs, and drop the buffer

%endif
