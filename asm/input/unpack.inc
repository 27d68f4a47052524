; A source that is read through the program of its compressed format. Private to
; the input layer.

%ifndef UNPACK_INC
%define UNPACK_INC

%include "input/source.inc"
%include "runtime/child.inc"
%include "runtime/io.inc"
%include "runtime/thread.inc"

MOST_SIGNATURE equ 10

; A row of the table in compression.asm.
struc compression
    .program:    resb 8     ; its name, ended by NUL
    .only_warns: resb 1     ; the program may drop data with a warning, and exit with 0
    .size:       resb 1
    .signature:  resb MOST_SIGNATURE
    .mask:       resb MOST_SIGNATURE    ; the bits of the signature that count
endstruc

; The most that is kept of the program's standard error.
MOST_COMPLAINT equ 256

struc unpacker
    .packed:      resb source_size      ; the source as it was opened
    .format:      resq 1                ; compression*
    .feeder:      resb thread_size
    .has_feeder:  resq 1
    .feed_result: resq 1                ; 0, or the -errno of reading .packed
    .result:      resq 1                ; once the program has ended: 0 or a failure
    .status:      resq 1                ; its wait status, or why it did not start
    .input:       resd 2                ; three pipes; an end that is closed is 0
    .output:      resd 2
    .errors:      resd 2
    .child:       resb child_size
    .complaint_size: resq 1
    .complaint:   resb MOST_COMPLAINT
    .discarded:   resb IO_READ_SIZE
endstruc

extern compression_find ; (bytes, size) -> the compression* that they begin with, or 0

extern unpack_finish    ; (source*), at the end of the program's output -> 0 or a failure
extern unpack_close     ; (source*)

extern feeder_connect   ; (unpacker*) -> 0 or -errno
extern feeder_stop      ; (unpacker*)

extern pipe_open        ; (two descriptors*, flags) -> 0 or -errno
extern pipe_close_end   ; (descriptor*)

%endif
