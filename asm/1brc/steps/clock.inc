; Reading the cells of a column as times, one by one, by the rules of the file at hand.

%ifndef CLOCK_STEP_INC
%define CLOCK_STEP_INC

%include "1brc/value/time.inc"
%include "1brc/steps/worker.inc"

; The moment comes first, so a clock* also serves as one.
struc clock
    .moment:     resb moment_size   ; of the cell that was read last
    .worker:     resq 1
    .texts:      resq 1             ; cells*
    .column:     resq 1             ; their number
    .pick:       resq 1
    .hidden:     resq 1             ; the bytes after each text that belong to it
    .shift:      resq 1             ; the seconds that clock_convert has added
    .region:     resd 1             ; with OFFSET_NAMED: what clock_region makes of the name
    .dates:      resb 1             ; a DATES
    ; clock_open leaves these two for its caller to change.
    .kind:       resb 1             ; the only one that is taken, or TIME_NONE for any
    .zones:      resb 1             ; a ZONES
                 alignb 8
endstruc

extern clock_open       ; (clock*, worker*, a column of texts)
extern clock_is_missing ; (clock*, row) -> eax = 1 or 0
extern clock_parse      ; (clock*, row) -> a PROBLEM or 0: the time as it is written
extern clock_convert    ; (clock*) -> a PROBLEM or 0: move it to the zone in use, or note its offset
extern clock_read       ; (clock*, row) -> a PROBLEM or 0: both, and check its kind

; These also store what they read in a column of values.
extern time_read_cell   ; (clock*, cells*, row) -> its PROBLEM or 0
extern time_read_block  ; (clock*, cells*): all rows

%endif
