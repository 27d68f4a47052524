; The serial share of a run: the part that more threads cannot shorten.
;
; It is the wall time during which the pool has one thread, plus the time spent
; within the parallel regions in sections that threads run one at a time. The
; share is given as a part of the work, which is what Amdahl's law needs: the
; serial time plus the time of every thread of each parallel region.
;
; Times are taken from the processor's time-stamp counter, since a system call
; would take longer than most of the sections.

%include "include/macros.inc"
%include "input/run.inc"
%include "runtime/clock.inc"
%include "runtime/error.inc"

NANOSECONDS_PER_MICROSECOND equ 1000

struc timing
    .start_clock: resq 1    ; from clock_now; the rest are in ticks
    .started_at:  resq 1    ; 0 if nothing is being timed
    .region_from: resq 1    ; when the present parallel region began, or 0
    .parallel:    resq 1    ; the wall time of the parallel regions
    .threads:     resq 1    ; the same, times their threads
    .in_turn:     resq 1    ; the serial sections within them
endstruc

variable serial_timing, timing_size

; serial_now: read the time-stamp counter.
;   in:    nothing
;   out:   rax = ticks
proc serial_now
    rdtsc
    shl     rdx, 32
    or      rax, rdx
    ret
endproc

; serial_start: begin to time the run.
;   in:    nothing
;   out:   nothing
proc serial_start
    call    clock_now
    mov     [serial_timing + timing.start_clock], rax
    call    serial_now
    mov     [serial_timing + timing.started_at], rax
    ret
endproc

; serial_fork: note that the pool has started a helper.
;   in:    nothing
;   out:   nothing
proc serial_fork
    cmp     qword [serial_timing + timing.started_at], 0
    je      .done
    cmp     qword [serial_timing + timing.region_from], 0
    jne     .done
    call    serial_now
    mov     [serial_timing + timing.region_from], rax
.done:
    ret
endproc

; serial_join: note that the pool's helpers have ended.
;   in:    rdi = the threads that there were, the caller's too
;   out:   nothing
proc serial_join
    save    threads=rdi

    call    serial_begin
    test    rax, rax
    jz      .done
    sub     rax, [serial_timing + timing.region_from]
    add     [serial_timing + timing.parallel], rax
    imul    rax, threads
    add     [serial_timing + timing.threads], rax
    mov     qword [serial_timing + timing.region_from], 0
.done:
    restore
    ret
endproc

; serial_begin: begin a section that threads run one at a time.
;   in:    nothing
;   out:   rax = the time; 0 outside a parallel region, where all time is serial anyway
proc serial_begin
    mov     rax, [serial_timing + timing.region_from]
    test    rax, rax
    jnz     serial_now
    ret
endproc

; serial_end: end such a section.
;   in:    rdi = what serial_begin returned
;   out:   nothing
proc serial_end
    test    rdi, rdi
    jz      .done
    call    serial_now
    sub     rax, rdi
    lock add [serial_timing + timing.in_turn], rax
.done:
    ret
endproc

; serial_report: print the serial time and the work, if they were timed.
;   in:    nothing
;   out:   nothing
proc serial_report
    alias   per_microsecond, rdi    ; ticks
    alias   alone,           r8
    alias   in_turn,         r9
    alias   work,            r10

    cmp     qword [serial_timing + timing.started_at], 0
    jne     .report
    ret

.report:
    call    clock_now
    sub     rax, [serial_timing + timing.start_clock]
    or      rax, 1
    invoke  serial_now, rdi, rax
    sub     rax, [serial_timing + timing.started_at]
    mov     alone, rax
    imul    rax, rax, NANOSECONDS_PER_MICROSECOND
    xor     edx, edx
    div     rsi
    cmp     rax, 1
    adc     rax, 0
    mov     per_microsecond, rax

    mov     rax, alone
    sub     rax, [serial_timing + timing.parallel]
    mov     alone, rax
    add     rax, [serial_timing + timing.threads]
    xor     edx, edx
    div     per_microsecond
    lea     work, [rax + 1]
    mov     rax, alone
    xor     edx, edx
    div     per_microsecond
    mov     alone, rax
    mov     rax, [serial_timing + timing.in_turn]
    xor     edx, edx
    div     per_microsecond
    mov     in_turn, rax

    ; The share in hundredths of a percent, then its digits.
    add     rax, alone
    imul    rax, rax, 100 * 100
    xor     edx, edx
    div     work
    mov     ecx, 10
    xor     edx, edx
    div     rcx
    mov     r11, rdx
    xor     edx, edx
    div     rcx
    mov     rsi, rax
    mov     rcx, r11
    lea_string rdi, "serial share %u.%u%u%%: %u us on one thread, %u us in turn, %u us of work"
    jmp     error_print
endproc
