; stopwatch PROGRAM [ARGUMENT]...: time a program to the exit of its last descendant.
;
; A program may exit while its children still unmap gigabytes. As a subreaper
; the stopwatch inherits such orphans, so waiting until it has no child left
; waits for all the work, and the kernel's totals for its children cover them.
; The figures go to standard error; the exit status is the program's.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/clock.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "runtime/process.inc"
%include "probes/linux.inc"

STATUS_SIGNAL_MASK equ 0x7f     ; of a wait status; the exit code is its second byte
STATUS_KILLED      equ 128      ; plus the signal, as shells report it

MICROSECONDS_PER_SECOND equ 1_000_000

constant tool_name
    db      "stopwatch", 0

; main: run the program and report on it.
;   in:    edi = argc; rsi = argv
;   out:   eax = the program's exit status
proc main
    save    command, environment, started, status

    cmp     edi, 2
    jb      .no_program
    lea     command, [rsi + 8]
    lea     environment, [rsi + rdi * 8 + 8]
    sys     SYS_prctl, PR_SET_CHILD_SUBREAPER, 1
    test    rax, rax
    js      .refused

    call    clock_now
    mov     started, rax
    sys     SYS_fork
    test    rax, rax
    js      .refused
    jz      .in_child
    invoke  stopwatch_wait, eax
    mov     status.d, eax
    call    clock_now
    sub     rax, started
    invoke  stopwatch_report, rax
    mov     eax, status.d
    restore
    ret

.in_child:
    sys     SYS_execve, [command], command, environment
.refused:
    invoke  error_fatal, "%q: %e", [command], rax

.no_program:
    invoke  error_fatal, "usage: stopwatch PATH [ARGUMENT]..."
endproc

; stopwatch_wait: wait until no child is left.
;   in:    edi = the id of the child whose status counts
;   out:   eax = its exit status
proc stopwatch_wait
    alias   first,  r8
    alias   status, r9
    frame   4

    mov     first.d, edi
.next_child:
    sys     SYS_wait4, dword -1, rsp, 0, 0
    cmp     eax, first.d
    cmove   status.d, [rsp]
    cmp     eax, -ECHILD
    jne     .next_child

    mov     eax, status.d
    and     status.d, STATUS_SIGNAL_MASK
    jnz     .killed
    movzx   eax, ah
    restore
    ret

.killed:
    lea     eax, [status + STATUS_KILLED]
    restore
    ret
endproc

; stopwatch_report: print the time, and what the children used.
;   in:    rdi = nanoseconds
;   out:   nothing
proc stopwatch_report
    alias   elapsed, rdx
    frame   rusage_size

    mov     elapsed, rdi
    mov     edi, RUSAGE_CHILDREN
    mov     rsi, rsp
    sys     SYS_getrusage
    test    rax, rax
    js      .refused

    lea     rdi, [output_stderr]
    mov     qword [rdi + output.fd], STDERR_FILENO
    lea_string rsi, LF, "timing: ns=%u user_us=%u system_us=%u faults=%u peak_kib=%u", LF
    imul    rcx, [rsp + rusage.ru_utime + timeval.tv_sec], MICROSECONDS_PER_SECOND
    add     rcx, [rsp + rusage.ru_utime + timeval.tv_usec]
    imul    r8, [rsp + rusage.ru_stime + timeval.tv_sec], MICROSECONDS_PER_SECOND
    add     r8, [rsp + rusage.ru_stime + timeval.tv_usec]
    mov     r9, [rsp + rusage.ru_minflt]
    add     r9, [rsp + rusage.ru_majflt]
    invoke  format_print, rdi, rsi, rdx, rcx, r8, r9, [rsp + rusage.ru_maxrss]
    restore
    jmp     output_flush

.refused:
    invoke  error_fatal, "getrusage: %e", rax
endproc
