; Numbered tasks, shared among threads: each thread takes the next number from
; one counter until none is left.

%include "include/macros.inc"
%include "input/input.inc"
%include "1brc/table/table.inc"
%include "1brc/table/tasks.inc"

; Less work than sorting so many entries does not repay a thread.
WORK_PER_THREAD equ 8192

struc tasks
    .next:       resq 1
    .count:      resq 1
    .argument:   resq 1
    .per_thread: resq 1     ; routine(argument, worker)
    .per_task:   resq 1     ; routine(argument, task, worker)
endstruc

variable tasks_in_hand, tasks_size, CACHE_LINE

; tasks_each_partition: do a task for each partition of a table.
;   in:    rdi = routine(argument, the partition's number, worker); rsi = argument; rdx = table*
proc tasks_each_partition
    save    routine=rdi

    invoke  table_total, rdx
    pass    routine, rsi, PARTITIONS, rax
    restore
    jmp     tasks_run
endproc

; tasks_run: do some tasks.
;   in:    rdi = routine(argument, task from 0, worker); rsi = argument; rdx = the tasks;
;          rcx = the work in all
proc tasks_run
    mov     [tasks_in_hand + tasks.per_task], rdi
    lea     rdi, [tasks_work]
    jmp     tasks_share
endproc

; tasks_share: call a routine that takes its own tasks, once on each thread.
;   in:    rdi = routine(argument, worker); the rest as for tasks_run
proc tasks_share
    mov     qword [tasks_in_hand + tasks.next], 0
    mov     [tasks_in_hand + tasks.count], rdx
    mov     [tasks_in_hand + tasks.argument], rsi
    mov     [tasks_in_hand + tasks.per_thread], rdi
    shr     rcx, __?ilog2e?__(WORK_PER_THREAD)
    cmp     rcx, rdx
    cmova   rcx, rdx
    pass    &[tasks_start_thread], rcx
    jmp     pool_share
endproc

; tasks_start_thread: call the routine of tasks_share.
;   in:    edi = the worker
proc tasks_start_thread
    pass    [tasks_in_hand + tasks.argument], edi
    jmp     [tasks_in_hand + tasks.per_thread]
endproc

; tasks_take: take the next task.
;   out:   rax = its number; CF is clear if none was left
;   keeps: all other registers
proc tasks_take
    mov     eax, 1
    lock xadd [tasks_in_hand + tasks.next], rax
    cmp     rax, [tasks_in_hand + tasks.count]
    ret
endproc

; tasks_work: do the tasks of tasks_run until none is left.
;   in:    rdi = the argument; rsi = the worker
proc tasks_work
    save    argument=rdi, worker_index=rsi

    jmp     .take
.next_task:
    invoke  [tasks_in_hand + tasks.per_task], argument, rax, worker_index
.take:
    call    tasks_take
    jc      .next_task
    restore
    ret
endproc
