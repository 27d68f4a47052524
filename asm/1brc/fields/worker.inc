; What one thread gathers. A zeroed worker has seen nothing.

%ifndef WORKER_INC
%define WORKER_INC

%include "1brc/fields/key_cache.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/parse/key.inc"
%include "1brc/table/table.inc"

struc worker
    .key_cache:       resb key_cache_size
    .table:      resb table_size
    .decimals:   resq 1     ; the most that a value had
    .last_entry: resq 1     ; the entry of the last row that rows_parse counted; 0 for none
    .challenge:  resq 1     ; the challenge scanner's state
    .missing:    resq 1     ; rows that --skip-missing skipped
    .bad:        resq 1     ; and --skip-bad
    .key_buffer: resb key_buffer_size
    .fault:      resb fault_size
    ; Processors fetch cache lines in pairs.
                 resb -($ - worker) & (2 * CACHE_LINE - 1)
endstruc

extern worker_get       ; (index in edx) -> worker*; keeps rdi and rsi
extern worker_gather    ; () -> the one worker that then holds what all have seen

; The general parser, which defines what every row means.
;   in:  rdi = worker*; rsi, rdx = start and end of whole, padded lines
;   out: rax = line ends passed, on a bad row only those before it; edx = 1 for a bad row
extern rows_parse
extern rows_parse_one   ; the same for the first row alone; rcx = where the next starts

%endif
