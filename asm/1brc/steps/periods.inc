; The text that a bucket or a format gives a time is the same throughout a *period* of some seconds.

%ifndef PERIODS_INC
%define PERIODS_INC

%include "1brc/steps/clock.inc"

; The clock comes first, so a periods* also serves as one, and as a moment*.
struc periods
    .clock:     resb clock_size
    ; The caller fills these in.
    .argument:  resq 1      ; for .write
    .write:     resq 1      ; routine(room, moment*, argument) -> the end of the text
    .seconds:   resq 1      ; of a period
    .origin:    resq 1      ; when the one with the number 0 starts
    .last_kind: resq 1      ; the last TIME kind that will do
    ; And periods_fill these.
    .texts:     resq 1      ; cells*, for the step's column
    .times:     resq 1      ; and for the next
    .kind:      resq 1      ; of all times in the block, or TIME_NONE if they differ
endstruc

extern periods_fill     ; (worker*, step*, periods*): give each row the text of its period

%endif
