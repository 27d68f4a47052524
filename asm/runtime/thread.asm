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

GUARDED_STACK_SIZE equ THREAD_GUARD_SIZE + THREAD_STACK_SIZE

struc placement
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
    call    cpu_allowed
    mov     edi, GUARDED_STACK_SIZE
    call    memory_try
    test    rax, rax
    jz      .no_stack
    mov     [self + thread.stack], rax
    mov     rdi, rax
    mov     esi, THREAD_GUARD_SIZE
    call    memory_guard
    lea     rdi, [self + thread.starting]
    mov     dword [rdi], 0
    call    sync_lock

    mov     edi, THREAD_FLAGS
    mov     rsi, [self + thread.stack]
    add     rsi, GUARDED_STACK_SIZE
    lea     rdx, [self + thread.id]
    mov     r10, rdx
    sys     SYS_clone
    test    rax, rax
    jz      .in_new_thread
    js      .refused

    mov     edi, eax
    mov     esi, ordinal.d
    call    thread_place
    lea     rdi, [self + thread.starting]
    call    sync_unlock
    xor     eax, eax
    restore
    ret

    ; The new thread has our registers, but its own, empty stack. It waits until it
    ; is no longer pinned, or a thread or process that it started would inherit that.
.in_new_thread:
    lea     rdi, [self + thread.starting]
    call    sync_lock
    mov     rdi, [self + thread.argument]
    call    [self + thread.routine]
    xor     edi, edi
    sys     SYS_exit

.refused:
    push    rax
    mov     rdi, [self + thread.stack]
    mov     esi, GUARDED_STACK_SIZE
    call    memory_release
    pop     rax
    restore
    ret

.no_stack:
    mov     rax, -ENOMEM
    restore
    ret
endproc

; thread_place: move a new thread to another CPU, by pinning it there and unpinning
; it again. The scheduler may otherwise queue it behind its parent for milliseconds.
; If any step is refused, the thread stays where it is.
;   in:    edi = thread id; esi = how many allowed CPUs after the caller's, from 1
;   out:   nothing
proc thread_place
    alias   id,       rbx
    alias   steps,    rbp
    alias   set_size, r12
    alias   allowed,  r13
    alias   number,   rdx
    save    id, steps, set_size, allowed
    frame   placement_size

    mov     id.d, edi
    mov     steps.d, esi
    lea     rdi, [rsp + placement.current]
    xor     esi, esi
    sys     SYS_getcpu
    test    rax, rax
    js      .done
    call    cpu_allowed
    mov     set_size, rax
    mov     allowed, rdx
    test    rax, rax
    jle     .done

    mov     number.d, [rsp + placement.current]
    lea     ecx, [set_size * 8]
    xor     eax, eax
.next_cpu:
    inc     number.d
    cmp     number.d, ecx
    cmovae  number.d, eax
    bt      [allowed], number.d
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
    mov     rdx, allowed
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
    mov     esi, GUARDED_STACK_SIZE
    jmp     memory_release
endproc
