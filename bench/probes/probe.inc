; What the probes share: their arguments, their threads and their failures.

%ifndef PROBE_INC
%define PROBE_INC

PROBE_MOST_THREADS equ 1024

extern probe_arguments  ; (argc, argv, count, usage, array): that many sizes, or the usage and exit
extern probe_parallel   ; (routine, threads) -> the sum of routine(index) over the threads
extern probe_check      ; (result, what was tried) -> the result; a -errno is reported and fatal

%endif
