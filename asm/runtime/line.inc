; The line reader: the lines of a descriptor, one at a time, through read alone.

%ifndef LINE_INC
%define LINE_INC

%include "runtime/io.inc"

; A read size that is safe for any descriptor, and fits the second-level cache.
LINE_BUFFER_SIZE equ IO_READ_SIZE

struc line_reader
    .marks:     resq 1  ; a bit for each delimiter not yet returned, from .window on
    .window:    resq 1  ; the 64 bytes that were searched last
    .line:      resq 1  ; where the next line starts
    .end:       resq 1  ; where the bytes read so far end
    .buffer:    resq 1
    .capacity:  resq 1
    .read_size: resq 1
    .reads:     resq 1  ; calls of read so far
    .pattern:   resb 16 ; the delimiter, repeated
    .longest:   resq 1  ; at first -1; a line that outgrows this is returned as the last, unended
    .fd:        resd 1
    .at_end:    resb 1  ; read has returned 0
    .unended:   resb 1  ; the line returned last had no delimiter
                resb 2
endstruc

extern line_open        ; (reader*, fd, read size, delimiter) -> 0 or -ENOMEM
extern next_line        ; (reader*) -> rax = line, rdx = its size; rax = 0 at the end, or -errno
extern line_close       ; (reader*): frees the buffer, and leaves the descriptor open

%endif
