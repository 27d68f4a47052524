; Threads. clone starts one on a stack of ours and writes its id into the thread
; record; at its end the kernel clears that id and wakes whoever waits on it.
; Containers that refuse clone3 allow clone.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/cpu.inc"
%include "runtime/memory.inc"
%include "runtime/sync.inc"
%include "runtime/thread.inc"

THREAD_FLAGS equ CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD \
               | CLONE_SYSVSEM | CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID

struc placement
    .allowed: resb CPU_SET_SIZE
    .chosen:  resb CPU_SET_SIZE
    .current: resd 1
endstruc

; thread_start: run a routine on a new thread.
;   in:    rdi = thread*; rsi = routine; rdx = its argument, which it gets in rdi;
;          ecx = how many CPUs after the caller's it should start on
;   out:   rax = 0
;   fails: rax = -errno, and there is nothing to join
proc thread_start
    alias   self,    rbx
    alias   ordinal, rbp
    save    self, ordinal

    mov     self, rdi
    mov     [self + thread.routine], rsi
    mov     [self + thread.argument], rdx
    mov     ordinal.d, ecx
    mov     edi, THREAD_STACK_SIZE
    call    memory_try
    test    rax, rax
    jz      .no_stack
    mov     [self + thread.stack], rax

    mov     edi, THREAD_FLAGS
    lea     rsi, [rax + THREAD_STACK_SIZE]
    lea     rdx, [self + thread.id]
    mov     r10, rdx
    sys     SYS_clone
    test    rax, rax
    jz      .in_new_thread
    js      .refused

    mov     edi, eax
    mov     esi, ordinal.d
    call    thread_place
    xor     eax, eax
    restore
    ret

    ; The new thread has our registers, but its own, empty stack.
.in_new_thread:
    mov     rdi, [self + thread.argument]
    call    [self + thread.routine]
    xor     edi, edi
    sys     SYS_exit

.refused:
    push    rax
    mov     rdi, [self + thread.stack]
    mov     esi, THREAD_STACK_SIZE
    call    memory_release
    pop     rax
    restore
    ret

.no_stack:
    mov     rax, -ENOMEM
    restore
    ret
endproc

; thread_place: move a new thread to another CPU, without tying it there. The
; scheduler may leave it waiting behind its starter for milliseconds otherwise.
; If any step is refused, the thread stays where it is.
;   in:    edi = thread id; esi = how many allowed CPUs after the caller's, from 1
;   out:   nothing
proc thread_place
    alias   id,       rbx
    alias   steps,    rbp
    alias   set_size, r12
    alias   number,   rdx
    save    id, steps, set_size
    frame   placement_size

    mov     id.d, edi
    mov     steps.d, esi
    lea     rdi, [rsp + placement.current]
    xor     esi, esi
    sys     SYS_getcpu
    test    rax, rax
    js      .done
    lea     rdi, [rsp + placement.allowed]
    call    cpu_allowed
    mov     set_size, rax
    test    rax, rax
    jle     .done

    mov     number.d, [rsp + placement.current]
    lea     ecx, [set_size * 8]
    xor     eax, eax
.next_cpu:
    inc     number.d
    cmp     number.d, ecx
    cmovae  number.d, eax
    bt      [rsp + placement.allowed], number.d
    sbb     steps.d, 0
    jnz     .next_cpu

    lea     rdi, [rsp + placement.chosen]
    mov     rcx, set_size
    rep stosb
    bts     [rsp + placement.chosen], number.d

    mov     edi, id.d
    mov     rsi, set_size
    lea     rdx, [rsp + placement.chosen]
    sys     SYS_sched_setaffinity
    lea     rdx, [rsp + placement.allowed]
    sys     SYS_sched_setaffinity
.done:
    restore
    ret
endproc

; thread_join: wait for a thread to end, and free its stack.
;   in:    rdi = thread*
;   out:   nothing
proc thread_join
    jmp     .check
.sleep:
    call    sync_wait
.check:
    mov     esi, [rdi + thread.id]
    test    esi, esi
    jnz     .sleep

    mov     rdi, [rdi + thread.stack]
    mov     esi, THREAD_STACK_SIZE
    jmp     memory_release
endproc
