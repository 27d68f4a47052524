; The two cells that a test between columns compares.

%ifndef PAIR_INC
%define PAIR_INC

%include "1brc/steps/clock.inc"
%include "1brc/steps/testing.inc"

; One of the two columns.
struc side
    .clock:   resb clock_size           ; on its texts
    .numbers: resq 1                    ; cells*
    .column:  resq 1
    ; Of the row at hand.
    .text:    resq 1
    .size:    resq 1
    .problem: resq 1                    ; as a number; 0 too for one that is too large
    .value:   resq 2
    .is_cut:  resq 1                    ; 1 if its value may not be all of the number
endstruc

struc pair
    .left:  resb side_size
    .right: resb side_size
    .state: resq 1                      ; testing*
    .check: resq 1                      ; condition*
    .row:   resq 1
    .may_be_amount: resq 1              ; 1 for a test like price>$5
endstruc

; In place of -1, 0 or 1.
UNSETTLED equ 2                         ; the cells are not of its kind
DOUBTED   equ 3

extern pair_read_number ; (side* with its text, row): fill in the rest
extern pair_as_numbers  ; (pair*) -> eax = -1, 0, 1 or UNSETTLED
extern pair_as_times    ; (pair*) -> likewise, or DOUBTED
extern pair_doubt       ; (pair*, the side* at fault, problem): the row cannot be judged

%endif
