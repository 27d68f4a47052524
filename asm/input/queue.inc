; Reading many files, several at once, with the messages of reading them in order.
;
; A tool gives four routines. Each gets, in rdi, room for one file's state. That is
; aligned to a cache line, and holds zeros or what an earlier file left there.
;
;   .begin   rsi = path; rdx = a size for input_open
;            Open the file and look at it. Messages are held back until all earlier
;            files are finished, and so is the exit after a fatal one.
;   .rescue  Called instead of that exit. If it returns eax = 1, the messages are
;            dropped, and .finish must report a failure in their place.
;   .read    esi = the worker or ALL_WORKERS, for input_run
;            Read and close the file, on the thread of .begin. Keep failures for .finish.
;            If it returns a negative rax, no further file is taken, and .finish must exit.
;   .finish  Report on the file. Called in the order of the files, one at a time,
;            on any thread.

%ifndef QUEUE_INC
%define QUEUE_INC

%include "input/input.inc"

struc file_list
    .paths:      resq 1
    .count:      resq 1     ; at least 1
    .state_size: resq 1
    .one_by_one: resq 1     ; 1 to read no two files at once
    .begin:      resq 1
    .rescue:     resq 1
    .read:       resq 1
    .finish:     resq 1
    .sizes:      resq 1     ; private: a quadword for each path
endstruc

extern files_read       ; (file_list*)
extern queue_await_turn ; (), within .begin: wait until that has returned for all earlier files

; Private to the input layer.
extern queue_run        ; (file_list*, first index, limit)

%endif
