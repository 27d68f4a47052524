; How the user is told what is wrong with a row.

%ifndef BAD_ROW_INC
%define BAD_ROW_INC

%include "1brc/value/problem.inc"

EXCERPT_SIZE equ 72

; The start of some text.
struc excerpt
    .size: resq 1       ; of the whole text
    .text: resb EXCERPT_SIZE + 8
endstruc

; A bad row, kept for the message after its chunk is gone.
struc finding
    .problem: resq 1
    .line:    resq 1    ; set by whoever counts the lines
    .fields:  resq 1    ; for PROBLEM_FIELD_COUNT; for PROBLEM_TOTAL, those before its label
    .pick:    resq 1    ; of the field at fault, or NO_PICK
    .is_common: resq 1  ; 1 if most rows are bad, so that nobody should advise skipping them
    .row:     resb excerpt_size
    .value:   resb excerpt_size
endstruc

extern bad_row_keep     ; (excerpt*, start, .., end)
extern bad_row_record   ; (finding*, problem, row*, pick or NO_PICK)
extern bad_row_begin    ; (layout*, line) -> rdi = output_stderr, after "1brc: FILE:LINE: "
extern bad_row_excerpt  ; (output*, bytes, size): quoted, escaped and cut short
extern bad_row_describe ; (output*, finding*, layout*): "FILE:LINE: reason", without a line end
extern bad_row_report   ; (finding*, layout*): the message, and exit status 1

%endif
