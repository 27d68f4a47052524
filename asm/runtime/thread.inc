; Threads, by clone and futex.

%ifndef THREAD_INC
%define THREAD_INC

THREAD_STACK_SIZE equ 256 * KIB

struc thread
    .id:       resd 2   ; the kernel clears it when the thread has ended
    .stack:    resq 1
    .routine:  resq 1
    .argument: resq 1
endstruc

extern thread_start     ; (thread*, routine, argument, ordinal from 1) -> 0 or -errno
extern thread_join      ; (thread*)

%endif
