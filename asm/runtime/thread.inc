; Threads, by clone and futex.

%ifndef THREAD_INC
%define THREAD_INC

THREAD_STACK_SIZE equ 256 * KIB

struc thread
    .id:       resd 1   ; the kernel clears it when the thread has ended
    .placed:   resd 1   ; set once the starter has chosen its first CPU
    .stack:    resq 1
    .routine:  resq 1
    .argument: resq 1
endstruc

extern thread_start     ; (thread*, routine, argument, ordinal from 1) -> 0 or -errno
extern thread_join      ; (thread*)

%endif
