; Numbered tasks, shared among threads: each thread takes the next number from
; one counter until none is left.

%include "include/macros.inc"
%include "input/input.inc"
%include "1brc/sort/tasks.inc"

variable tasks_routine, 8
variable tasks_count, 8
variable tasks_next, 8

; tasks_run: do some tasks, and wait for all of them.
;   in:    rdi = routine(task from 0, worker); rsi = the tasks; rdx = the entries
;          that they handle in all, which decide the number of threads
;   out:   nothing
proc tasks_run
    mov     [tasks_routine], rdi
    mov     [tasks_count], rsi
    mov     qword [tasks_next], 0
    shr     rdx, __?ilog2e?__(ENTRIES_PER_THREAD)
    cmp     rsi, rdx
    cmova   rsi, rdx
    lea     rdi, [tasks_work]
    jmp     pool_share
endproc

; tasks_work: do tasks until none is left.
;   in:    edi = the worker
;   out:   nothing
proc tasks_work
    save    worker_index=edi

.next_task:
    mov     edi, 1
    lock xadd [tasks_next], rdi
    cmp     rdi, [tasks_count]
    jae     .done
    invoke  [tasks_routine], rdi, worker_index
    jmp     .next_task
.done:
    restore
    ret
endproc
