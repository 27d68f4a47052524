; A source that is unpacked by its format's program. Private to the input layer.

%ifndef PROGRAM_INC
%define PROGRAM_INC

%include "input/unpack.inc"
%include "runtime/child.inc"
%include "runtime/thread.inc"

; The most that is kept of the program's standard error.
MOST_COMPLAINT equ 256

struc program
                  resb unpacker_size
    .feeder:      resb thread_size
    .has_feeder:  resq 1
    .feed_result: resq 1                ; 0, or the -errno of reading the packed source
    .flaw:        resq 1                ; 0, or a failure that the program may overlook
    .result:      resq 1                ; once the program has ended: 0 or a failure
    .status:      resq 1                ; its wait status, or why it did not start
    .input:       resd 2                ; three pipes; an end that is closed is 0
    .output:      resd 2
    .errors:      resd 2
    .child:       resb child_size
    .complaint_size: resq 1
    .complaint:   resb MOST_COMPLAINT
endstruc

extern program_open     ; (source*, with its unpacker) -> 0 or a failure

extern feeder_connect   ; (program*) -> 0 or -errno
extern feeder_pass      ; (program*, size) -> 0, ENDED if the source has fewer bytes, or -errno
extern feeder_stop      ; (program*)

extern lz4_identify     ; (source*, compression*) -> the format after its skippable frames, or a failure
extern lz4_feed         ; (program*) -> 0 or -errno

extern pipe_open        ; (two descriptors*, flags) -> 0 or -errno
extern pipe_close_end   ; (descriptor*)

%endif
