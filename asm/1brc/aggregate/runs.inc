; Sorted values, with each different one stored once.

%ifndef RUNS_INC
%define RUNS_INC

%include "1brc/aggregate/shape.inc"

; A block of the heap. A run is a value, narrow or wide, and after it a quadword
; that counts the values in the runs before it. The runs ascend, and a last one,
; with the greatest integer for its value, gives the total:
;
;   values  3 3 7 9 9 9      runs  (3, 0) (7, 2) (9, 3) (greatest, 6)
struc runs
    .bytes: resq 1      ; of the block
    .count: resq 1      ; of runs, without the last
    .first:
endstruc

WIDE_RUN_SIZE equ WIDE_SIZE + 8

FEW_RUNS equ 128

; In each, `size` is that of a value.
extern runs_new         ; (most runs, size) -> runs*, to be filled
extern runs_close       ; (runs*, size, the end of those filled in, total): add the last run
extern runs_free        ; (runs* or 0)
extern runs_from_values ; (sorted values, size, their bytes, above 0) -> runs*
extern runs_merge       ; (runs* or 0, size, runs*) -> runs*; both are used up
extern runs_add         ; (few runs*, size, start, end) -> the end of the values that are left uncounted
extern runs_find        ; (runs*, size, place from 0) -> the address of the value at that place

%endif
