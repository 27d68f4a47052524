; Reading through io_uring. A zeroed ring is closed; an open one lasts until the exit.

%ifndef URING_INC
%define URING_INC

struc ring
    .fd:              resq 1
    .submissions:     resq 1    ; the entries; 0 while the ring is closed
    .submission_tail: resq 1    ; these three point at 32-bit counters
    .completion_head: resq 1
    .completion_tail: resq 1
    .completions:     resq 1
endstruc

extern uring_open       ; (ring*) -> 0 or a failure
extern uring_read       ; (ring*, destination, size, offset, fd) -> bytes, 0 at the end, or a failure

%endif
