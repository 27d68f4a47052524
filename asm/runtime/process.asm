; Start-up and exit.
;
; The kernel starts a program with this on the stack: argc, the argument
; pointers, 0, the environment pointers, 0, and pairs of auxiliary values.
; There is nothing to relocate. main runs on a stack like any other thread's, so that
; `ulimit -s` does not matter.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/memory.inc"
%include "runtime/output.inc"
%include "runtime/process.inc"
%include "runtime/text.inc"
%include "runtime/thread.inc"

variable process_environment, 8
variable process_stack, THREAD_GUARD_SIZE + THREAD_STACK_SIZE, PAGE_SIZE

; _start: run main, and exit with its status.
;   in:    rsp = the kernel's start-up block
;   out:   does not return
proc _start
    alias   block, rbx

    mov     block, rsp
    lea     rdi, [process_stack]
    lea     rsp, [rdi + THREAD_GUARD_SIZE + THREAD_STACK_SIZE]
    invoke  memory_guard, rdi, THREAD_GUARD_SIZE

    mov     rdi, [block]
    lea     rsi, [block + 8]
    lea     rax, [rsi + rdi * 8 + 8]
    mov     [process_environment], rax
    mov     qword [output_stdout + output.fd], STDOUT_FILENO
    call    main
    mov     edi, eax
    jmp     process_exit
endproc

; process_exit: flush and close standard output, and end every thread.
;   in:    edi = exit status
;   out:   does not return
;   fails: with a message and exit status 1
proc process_exit
    alias   status, rbx

    mov     status.d, edi
    invoke  output_flush, &[output_stdout]

    ; A network file system may report a failed write only now. If the descriptor
    ; was never open, nothing was written to it.
    sys     SYS_close, STDOUT_FILENO
    cmp     rax, -EBADF
    je      .exit
    cmp     rax, -EINTR
    je      .exit
    mov     rdi, rax
    test    rax, rax
    js      output_fail
.exit:
    sys     SYS_exit_group, status.d
endproc

; process_getenv: look up an environment variable.
;   in:    rdi = its name
;   out:   rax = its value, or 0 if it is not set
proc process_getenv
    alias   name, rdx
    alias   cursor, rcx

    mov     name, rdi
    mov     cursor, [process_environment]
.next_variable:
    mov     rax, [cursor]
    add     cursor, 8
    test    rax, rax
    jz      .done
    invoke  text_pass_prefix, rax, name
    jne     .next_variable
    cmp     byte [rdi], '='
    jne     .next_variable
    lea     rax, [rdi + 1]
.done:
    ret
endproc

; process_limit: find the limit on a resource.
;   in:    edi = an RLIMIT; rsi = what to assume if the kernel does not tell
;   out:   rax = the limit, or RLIM_INFINITY
proc process_limit
    frame   rlimit_size

    mov     [rsp + rlimit.rlim_cur], rsi
    sys     SYS_getrlimit, rdi, rsp
    mov     rax, [rsp + rlimit.rlim_cur]
    restore
    ret
endproc

; process_random: fetch the random bytes that the kernel gives every program.
;   in:    nothing
;   out:   rax, rdx = 16 bytes, the same for the whole run
proc process_random
    alias   cursor, rsi

    mov     cursor, [process_environment]
.skip_environment:
    add     cursor, 8
    cmp     qword [cursor - 8], 0
    jne     .skip_environment

    ; Every kernel since 2.6.29 passes AT_RANDOM.
.next_pair:
    add     cursor, 16
    cmp     qword [cursor - 16], AT_RANDOM
    jne     .next_pair
    mov     cursor, [cursor - 8]
    mov     rax, [cursor]
    mov     rdx, [cursor + 8]
    ret
endproc
