; Buffered output. Every routine takes an output* in rdi and leaves it there.
; A failed write to standard output is reported and ends the process.

%ifndef OUTPUT_INC
%define OUTPUT_INC

OUTPUT_CAPACITY equ 64 * KIB

struc output
    .used: resq 1
    .fd:   resq 1
    .data: resb OUTPUT_CAPACITY
endstruc

extern output_stdout, output_stderr
extern output_flush     ; (output*)
extern output_fail      ; (-errno): report lost output, and exit
extern output_bytes     ; (output*, bytes, size)
extern output_string    ; (output*, string)
extern output_byte      ; (output*, byte)
extern output_repeat    ; (output*, byte, count); a count below 1 writes nothing

%endif
