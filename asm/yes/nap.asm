; Short sleeps for the writer of a full pipe.
;
; If the writer blocks on the pipe, every read has to wake it, which slows the reader,
; and there is then room for only a slot or two. A writer that sleeps on a timer (a
; nap) needs no waking, and finds room for many. The nap doubles if the pipe was still
; too full after it, and halves otherwise, so it adapts to the reader's speed.

%include "include/macros.inc"
%include "include/linux.inc"
%include "yes/nap.inc"

; In nanoseconds: about the time in which a full pipe is emptied by a reader that
; splices, and by one that copies.
SHORTEST_NAP equ 6_000
LONGEST_NAP  equ 16 * SHORTEST_NAP
TIMER_SLACK  equ 1_000

; Zero while naps are not allowed.
variable nap_time, timespec_size

; nap_allow: allow naps, if the kernel will end them on time.
;   in:    nothing
;   out:   nothing
proc nap_allow
    ; The timer slack that a process inherits can be many times a nap.
    sys     SYS_prctl, PR_SET_TIMERSLACK, TIMER_SLACK
    test    rax, rax
    js      .done
    mov     qword [nap_time + timespec.tv_nsec], SHORTEST_NAP
.done:
    ret
endproc

; nap_take: sleep for a moment, if naps are allowed. A nap that fails does no harm.
;   in:    edi = 1 if the last nap was too short, else 0
;   out:   nothing
proc nap_take
    alias   length, rdx

    mov     length, [nap_time + timespec.tv_nsec]
    test    length, length
    jz      .done
    test    edi, edi
    jnz     .lengthen
    cmp     length, SHORTEST_NAP
    je      .sleep
    shr     length, 1
    jmp     .sleep
.lengthen:
    cmp     length, LONGEST_NAP
    je      .sleep
    add     length, length
.sleep:
    lea     rdi, [nap_time]
    mov     [rdi + timespec.tv_nsec], length
    sys     SYS_nanosleep, rdi, 0
.done:
    ret
endproc
