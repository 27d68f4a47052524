; The monotonic clock. Finding the vDSO would cost more than the few calls that
; the tools make, so this makes the system call.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/clock.inc"

; clock_now: read the clock.
;   in:    nothing
;   out:   rax = nanoseconds since some fixed moment
;   fails: rax = 0
proc clock_now
    frame   timespec_size

    sys     SYS_clock_gettime, CLOCK_MONOTONIC, rsp
    test    eax, eax
    mov     eax, 0
    jnz     .done
    imul    rax, [rsp + timespec.tv_sec], NANOSECONDS_PER_SECOND
    add     rax, [rsp + timespec.tv_nsec]
.done:
    restore
    ret
endproc
