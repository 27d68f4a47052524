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
    save    self=rdi, ordinal=ecx

    mov     [self + thread.routine], rsi
    mov     [self + thread.argument], rdx
    call    cpu_allowed
    invoke  memory_try, GUARDED_STACK_SIZE
    test    rax, rax
    jz      .no_stack
    mov     [self + thread.stack], rax
    invoke  memory_guard, rax, THREAD_GUARD_SIZE
    lea     rdi, [self + thread.starting]
    mov     dword [rdi], 0
    call    sync_lock

    mov     edi, THREAD_FLAGS
    mov     rsi, [self + thread.stack]
    add     rsi, GUARDED_STACK_SIZE
    lea     rdx, [self + thread.id]
    sys     SYS_clone, rdi, rsi, rdx, rdx
    test    rax, rax
    jz      .in_new_thread
    js      .refused

    invoke  thread_place, eax, ordinal.d
    invoke  sync_unlock, &[self + thread.starting]
    xor     eax, eax
    restore
    ret

    ; The new thread has our registers, but its own, empty stack. It waits until it
    ; is no longer pinned, or a thread or process that it started would inherit that.
.in_new_thread:
    invoke  sync_lock, &[self + thread.starting]
    invoke  [self + thread.routine], [self + thread.argument]
    sys     SYS_exit, 0

.refused:
    push    rax
    invoke  memory_release, [self + thread.stack], GUARDED_STACK_SIZE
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
    alias   number, rdx
    save    id=edi, steps=esi, set_size, allowed
    frame   placement_size

    sys     SYS_getcpu, &[rsp + placement.current], 0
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

    sys     SYS_sched_setaffinity, id.d, set_size, &[rsp + placement.chosen]
    sys     SYS_sched_setaffinity, rdi, rsi, allowed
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

    pass    [rdi + thread.stack], GUARDED_STACK_SIZE
    jmp     memory_release
endproc
