; The repetition tester.
;
; Interruptions, cold caches and a slow clock only ever add time, so the fastest
; of many runs is the best estimate of what the code itself costs. The tester
; repeats a routine until that minimum has not improved for a given time.
;
; A C program may link this file: it needs nothing of the runtime but the clock,
; and calls the routine on a stack aligned for compiled code.

%include "include/macros.inc"
%include "runtime/clock.inc"
%include "probes/linux.inc"
%include "probes/repeat.inc"

NANOSECONDS_PER_MILLISECOND equ 1_000_000

; repeat_run: run a routine until its least time stops improving.
;   in:    rdi = repetition*, zeroed; rsi = the routine, without arguments;
;          rdx = milliseconds without a new least time, after which it stops
;   out:   the repetition is filled in
proc repeat_run
    save    self=rdi, routine=rsi, patience, left

    imul    patience, rdx, NANOSECONDS_PER_MILLISECOND
    mov     qword [self + repetition.least_ns], -1
.next_run:
    invoke  repeat_once, routine
    inc     qword [self + repetition.runs]
    add     [self + repetition.total_ns], rax
    cmp     rax, [self + repetition.most_ns]
    jbe     .judge_least
    mov     [self + repetition.most_ns], rax
.judge_least:
    cmp     rax, [self + repetition.least_ns]
    jb      .improved
    sub     left, rax
    jg      .next_run
    restore
    ret

.improved:
    mov     [self + repetition.least_ns], rax
    mov     [self + repetition.faults], rdx
    mov     [self + repetition.result], rcx
    mov     left, patience
    jmp     .next_run
endproc

; repeat_once: time one run.
;   in:    rdi = the routine
;   out:   rax = nanoseconds; rdx = page faults; rcx = the routine's result
proc repeat_once
    save    routine=rdi, stack, faults, elapsed, result

    mov     stack, rsp
    and     rsp, -16
    call    repeat_faults
    mov     faults, rax
    call    clock_now
    mov     elapsed, rax
    call    routine
    mov     result, rax
    call    clock_now
    sub     rax, elapsed
    mov     elapsed, rax
    call    repeat_faults

    sub     rax, faults
    mov     rdx, rax
    mov     rcx, result
    mov     rax, elapsed
    mov     rsp, stack
    restore
    ret
endproc

; repeat_faults: count the page faults of all threads so far.
;   in:    nothing
;   out:   rax = the count
;   fails: rax = -errno, every time, so that differences are 0
proc repeat_faults
    frame   rusage_size

    sys     SYS_getrusage, RUSAGE_SELF, rsp
    test    rax, rax
    js      .done
    mov     rax, [rsp + rusage.ru_minflt]
    add     rax, [rsp + rusage.ru_majflt]
.done:
    restore
    ret
endproc
