; Numbered tasks, shared among threads.

%ifndef TASKS_INC
%define TASKS_INC

; The entries whose sorting or printing repays a thread.
ENTRIES_PER_THREAD equ 8192

extern tasks_run        ; (routine, tasks, entries in all): routine(task, worker) for each task

%endif
