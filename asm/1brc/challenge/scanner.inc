; The state of one worker's scanner for the challenge's dialect.

%ifndef SCANNER_INC
%define SCANNER_INC

%include "1brc/challenge/cache.inc"

BATCHES_PER_SPILL equ SPILL_ROWS / BATCH_ROWS

struc scanner
    .batch:       resb batch_size
    .short_keys:  resb cache_size
    .long_keys:   resb cache_size
    .worker:      resq 1
    .index:       resq 1    ; the kernels of the tier in use
    .tally:       resq 1
    .allows_crlf: resq 1
    .lines:       resq 1    ; line ends passed in this chunk
    .asked:       resq 1    ; rows of this chunk that went to the general parser
    .resting:     resq 1    ; chunks that are to go there whole
    .until_spill: resq 1    ; batches
endstruc

extern scanner_open          ; (worker*) -> scanner*, or 0 without memory
extern fallback_settle_batch ; (scanner*, rows) -> as rows_parse, less scanner.lines

%endif
