; Threads, by clone and futex.

%ifndef THREAD_INC
%define THREAD_INC

; Every thread has a stack of this size, the main one too, above an inaccessible
; guard. The guard is as large as the stack, so that no frame can reach past it.
THREAD_STACK_SIZE equ 256 * KIB
THREAD_GUARD_SIZE equ THREAD_STACK_SIZE

struc thread
    .id:       resd 1   ; the kernel clears it when the thread has ended
    .starting: resd 1   ; a mutex, held while the thread is being moved to its CPU
    .stack:    resq 1   ; the start of its guard
    .routine:  resq 1
    .argument: resq 1
endstruc

extern thread_start     ; (thread*, routine, argument, ordinal from 1) -> 0 or -errno
extern thread_join      ; (thread*)

%endif
