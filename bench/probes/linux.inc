; The parts of the Linux interface that only the probes use.

%ifndef PROBES_LINUX_INC
%define PROBES_LINUX_INC

SYS_fork      equ 57
SYS_getrusage equ 98

ECHILD equ 10

MAP_POPULATE equ 0x8000

PR_SET_CHILD_SUBREAPER equ 36

RUSAGE_SELF     equ 0
RUSAGE_CHILDREN equ -1

struc timeval
    .tv_sec:  resq 1
    .tv_usec: resq 1
endstruc

struc rusage
    .ru_utime:  resb timeval_size
    .ru_stime:  resb timeval_size
    .ru_maxrss: resq 1
    .unused:    resq 3
    .ru_minflt: resq 1
    .ru_majflt: resq 1
    .others:    resq 8
endstruc

%endif
