; The state of one worker's scanner for the challenge's format.

%ifndef SCANNER_INC
%define SCANNER_INC

%include "1brc/formats/challenge/key_cache.inc"

; The scanner serves plans of one value column and one key column.
NAME_PICK equ 1

BATCHES_PER_SPILL equ SPILL_ROWS / BATCH_ROWS

struc scanner
    .batch:       resb batch_size
    .short_keys:  resb key_cache_size
    .long_keys:   resb key_cache_size
    .worker:      resq 1
    .index:       resq 1    ; the kernels of the tier in use
    .aggregate:   resq 1
    .allows_crlf: resq 1
    .lines:       resq 1    ; line ends passed in this chunk
    .misses:      resq 1    ; rows of this chunk that went to the general splitter
    .bypassed:    resq 1    ; the chunks that are yet to bypass the scanner, whose caches are closed
    .pause:       resq 1    ; how many did so in all, the last time
    .claim:       resq 1    ; of the budget, which the closed caches keep
    .until_spill: resq 1    ; batches
endstruc

extern scanner_open          ; (worker*) -> scanner*, or 0 without memory
extern scanner_open_caches   ; (scanner*) -> 0, or -ENOMEM, after which they must still be closed
extern scanner_close_caches  ; (scanner*): spill them, and give back their memory
extern fallback_take_batch   ; (scanner*, rows): take the rows that a kernel has left

%endif
