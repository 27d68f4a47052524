; Waiting for other threads, on futexes.
;
; A mutex enters the kernel only under contention: its word says whether anyone
; may be asleep on it. Every waiter tests its word again after waking, so a
; refused futex call costs only spinning.
;
; The calls are not FUTEX_PRIVATE, because the kernel's wake-up at the end of a
; thread is not, and thread_join waits through the same routine.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/sync.inc"

MUTEX_FREE      equ 0
MUTEX_HELD      equ 1
MUTEX_CONTENDED equ 2

; Spin this often before sleeping: a lock is usually released sooner than a sleep ends.
SPINS equ 200

ALL_WAITERS equ 0x7fffffff

; sync_lock: take a mutex.
;   in:    rdi = mutex*
;   out:   nothing
proc sync_lock
    alias   spins_left, rsi

    mov     spins_left.d, SPINS
    mov     edx, MUTEX_HELD
.try:
    xor     eax, eax
    lock cmpxchg [rdi], edx
    jnz     .spin
    ret

.spin:
    pause
    dec     spins_left.d
    jz      .announce
    cmp     dword [rdi], MUTEX_FREE
    je      .try
    jmp     .spin

.sleep:
    invoke  sync_wait, rdi, MUTEX_CONTENDED
.announce:
    mov     eax, MUTEX_CONTENDED
    xchg    eax, [rdi]
    cmp     eax, MUTEX_FREE
    jne     .sleep
    ret
endproc

; sync_unlock: release a mutex.
;   in:    rdi = mutex*
;   out:   nothing
proc sync_unlock
    mov     eax, MUTEX_FREE
    xchg    eax, [rdi]
    cmp     eax, MUTEX_CONTENDED
    je      .wake_one
    ret

.wake_one:
    sys     SYS_futex, rdi, FUTEX_WAKE, 1
    ret
endproc

; sync_wait: sleep while a word holds a value. It may return early.
;   in:    rdi = the 32-bit word; esi = the value
;   out:   rdi is kept
proc sync_wait
    frame   timespec_size

    ; The time limit keeps a refused wake-up from becoming a hang.
    mov     qword [rsp + timespec.tv_sec], 1
    mov     qword [rsp + timespec.tv_nsec], 0
    sys     SYS_futex, rdi, FUTEX_WAIT, esi, rsp
    restore
    ret
endproc

; sync_wake: wake every thread that sleeps on a word.
;   in:    rdi = the 32-bit word
;   out:   nothing
proc sync_wake
    sys     SYS_futex, rdi, FUTEX_WAKE, ALL_WAITERS
    ret
endproc
