; The search for a total at the end of a table: what tail.asm and tail_repeat.asm share.

%ifndef TAIL_INC
%define TAIL_INC

%include "1brc/row/row.inc"
%include "1brc/scan.inc"

struc tail
    .scan:         resq 1
    .chunk:        resq 1               ; its start,
    .taken_lines:  resq 1               ; and its line ends before .start
    .start:        resq 1
    .has_ordinary: resq 1               ; 1 if any of its rows is
    .total:        resb pending_size    ; the last total that counted, if no such row follows it
    .label:        resb field_size      ; of that total,
    .position:     resq 1               ; and its place in the row
    .found:        resb field_size      ; of the row at hand
    .row:          resb row_size
endstruc

extern tail_at_repeat    ; as worker.at_repeat

; Each of these takes a tail* first.
extern tail_judge        ; (layout*, a row's start, the chunk's end) -> as format.role
extern tail_find         ; (layout*, the chunk's end) -> where the rows after the last ordinary one start
extern tail_is_known     ; () -> the zero flag, set if the question keeps the row's label apart
extern tail_note         ; (the row's start, .., its label's position): make it the tail's total
extern tail_make_finding ; (worker*): make that the file's

%endif
