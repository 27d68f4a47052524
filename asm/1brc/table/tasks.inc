; Numbered tasks on the tables, shared among threads. Only the main thread starts them.

%ifndef TASKS_INC
%define TASKS_INC

; Each of these waits until all tasks are done. The work is counted in entries sorted,
; and decides the number of threads.
extern tasks_run            ; (routine, argument, tasks, work): routine(argument, task, worker) for each
extern tasks_each_partition ; (routine, argument, table*): so for each partition's number
extern tasks_share          ; (routine, argument, tasks, work): routine(argument, worker) once a thread

extern tasks_take       ; () -> rax = a task for such a routine, and CF if it is one; keeps all else

%endif
