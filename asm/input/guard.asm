; Surviving SIGBUS, which reading a mapped page raises if the file has shrunk or
; its device fails. This works like setjmp and longjmp.
;
; Each worker saves its stack pointer before it touches a chunk. The handler runs
; on the stack of the thread that faulted. Stacks do not overlap, so the nearest
; saved pointer above the handler's own belongs to that thread. The handler resumes
; there, and never returns to the kernel; with SA_NODEFER there is no signal mask
; to restore.

%include "include/macros.inc"
%include "input/run.inc"
%include "runtime/error.inc"

; guard_install: catch SIGBUS, on this thread and those that it will start.
;   in:    nothing
;   out:   rax = 0
;   fails: rax = -errno
proc guard_install
    frame   sigaction_size

    lea     rax, [guard_catch]
    mov     [rsp + sigaction.sa_handler], rax
    mov     qword [rsp + sigaction.sa_flags], SA_NODEFER | SA_RESTORER
    mov     [rsp + sigaction.sa_restorer], rax
    mov     qword [rsp + sigaction.sa_mask], 0
    sys     SYS_rt_sigaction, SIGBUS, rsp, 0, SIGSET_SIZE
    test    rax, rax
    js      .done

    ; The mask is inherited, and a fault that it blocks kills the process.
    mov     qword [rsp], 1 << (SIGBUS - 1)
    sys     SYS_rt_sigprocmask, SIG_UNBLOCK
.done:
    restore
    ret
endproc

; guard_call: call a routine that may touch mapped pages.
;   in:    rdi = reader*, which is passed on; rsi = the routine
;   out:   rax = its result
;   fails: rax = INPUT_FAULTED if it was abandoned
proc guard_call
    save    rbx, rbp, r12, r13, r14, r15, rdi

    mov     [rdi + reader.guard], rsp
    call    rsi
.resume:
    restore
    mov     qword [rdi + reader.guard], 0
    ret
endproc

; guard_catch: handle SIGBUS, by making this thread's guard_call fail.
;   in:    nothing
;   out:   does not return
proc guard_catch
    alias   candidate, rsi
    alias   nearest,   rdx

    lea     candidate, [pool_readers]
    mov     ecx, INPUT_MAX_WORKERS
    mov     nearest, -1
.next_worker:
    mov     rax, [candidate + reader.guard]
    sub     rax, rsp
    cmp     rax, nearest
    cmovb   nearest, rax
    add     candidate, reader_size
    loop    .next_worker
    ; Without a guard, the signal came from kill. The thread may hold the lock on messages,
    ; so it prints none.
    cmp     nearest, THREAD_STACK_SIZE
    jae     error_exit

    add     rsp, nearest
    mov     rax, INPUT_FAULTED
    jmp     guard_call.resume
endproc
