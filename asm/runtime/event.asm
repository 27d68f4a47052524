; Events, on futexes. The word counts the signals in its upper 31 bits. Its
; lowest bit says that a thread may be asleep on it, so a signal that nobody
; waits for makes no system call.

%include "include/macros.inc"
%include "runtime/event.inc"
%include "runtime/sync.inc"

HAS_SLEEPER equ 1
ONE_SIGNAL  equ 2

; About as long as it takes to sleep and be woken.
SPINS equ 500

; event_wait: wait until an event has been signalled.
;   in:    rdi = the event's word; esi = a value that it had before the signal
;   out:   nothing
proc event_wait
    alias   asleep, rbx         ; the word before the signal, once it has a sleeper
    save    asleep=esi, spins_left

    or      asleep.d, HAS_SLEEPER
    mov     spins_left.d, SPINS
.check:
    mov     eax, [rdi]
    mov     esi, eax
    or      esi, HAS_SLEEPER
    cmp     esi, asleep.d
    jne     .done
    pause
    dec     spins_left
    jg      .check
    lock cmpxchg [rdi], esi
    jne     .check
    call    sync_wait
    jmp     .check
.done:
    restore
    ret
endproc

; event_signal: end the wait of every thread that waits for an event.
;   in:    rdi = the event's word
;   out:   nothing
proc event_signal
    mov     eax, ONE_SIGNAL
    lock xadd [rdi], eax
    test    al, HAS_SLEEPER
    jnz     .wake
    ret

.wake:
    lock and dword [rdi], ~HAS_SLEEPER
    jmp     sync_wake
endproc
