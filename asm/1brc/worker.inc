; What one thread gathers. A zeroed worker has seen nothing.

%ifndef WORKER_INC
%define WORKER_INC

%include "1brc/table.inc"

struc worker
    .table:      resb table_size
    .decimals:   resq 1     ; the most that a value had
    .last_entry: resq 1     ; the entry of the row that rows_parse counted last
    .challenge:  resq 1     ; the challenge scanner's state
endstruc

; The general parser, which defines what every row means.
;   in:  rdi = worker*; rsi, rdx = start and end of whole, padded lines
;   out: rax = line ends passed, on a bad row only those before it; edx = 1 for a bad row
extern rows_parse

%endif
