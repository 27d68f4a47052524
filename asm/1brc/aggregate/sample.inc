; A sample: all the values of one key in one column. It is the state of the
; percentiles. A zeroed one is empty.

%ifndef SAMPLE_INC
%define SAMPLE_INC

%include "1brc/aggregate/buffer.inc"
%include "1brc/aggregate/runs.inc"

struc sample
    .buffer: resb buffer_size   ; of values that are stored one by one
    .runs:   resq 1             ; runs* of the others, or 0
endstruc

; In each, `size` is that of a value.
extern sample_make_room ; (sample*, size) -> the change in its bytes; for a buffer that is full
extern sample_merge     ; (sample*, size, other): the other is used up
extern sample_fold      ; (sample*, size): move the buffer's values into the runs
extern sample_abridge   ; (sample*, size, bytes, ranks, their count): keep only what those percentiles need

extern sample_write, sample_read    ; as state.write and state.read

%endif
