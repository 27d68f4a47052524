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
    alias   command,     rbx
    alias   environment, rbp
    alias   started,     r12
    alias   status,      r13
    save    command, environment, started, status

    cmp     edi, 2
    jb      .no_program
    lea     command, [rsi + 8]
    lea     environment, [rsi + rdi * 8 + 8]
    mov     edi, PR_SET_CHILD_SUBREAPER
    mov     esi, 1
    sys     SYS_prctl
    test    rax, rax
    js      .refused

    call    clock_now
    mov     started, rax
    sys     SYS_fork
    test    rax, rax
    js      .refused
    jz      .in_child
    mov     edi, eax
    call    stopwatch_wait
    mov     status.d, eax
    call    clock_now
    sub     rax, started
    mov     rdi, rax
    call    stopwatch_report
    mov     eax, status.d
    restore
    ret

.in_child:
    mov     rdi, [command]
    mov     rsi, command
    mov     rdx, environment
    sys     SYS_execve
.refused:
    lea_string rdi, "%q: %e"
    mov     rsi, [command]
    mov     rdx, rax
    call    error_fatal

.no_program:
    lea_string rdi, "usage: stopwatch PATH [ARGUMENT]..."
    call    error_fatal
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
    mov     edi, -1
    mov     rsi, rsp
    xor     edx, edx
    xor     r10d, r10d
    sys     SYS_wait4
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
    mov     r10, [rsp + rusage.ru_maxrss]
    call    format_print
    restore
    jmp     output_flush

.refused:
    lea_string rdi, "getrusage: %e"
    mov     rsi, rax
    call    error_fatal
endproc
