; Start-up and exit. A program defines two symbols for the runtime:
;   main       in: edi = argc, rsi = argv; out: eax = exit status
;   tool_name  a NUL-terminated `constant`, which starts every message

%ifndef PROCESS_INC
%define PROCESS_INC

extern main, tool_name
extern process_exit     ; (status): flush and close standard output, end all threads
extern process_getenv   ; (name) -> value or 0
extern process_limit    ; (an RLIMIT, what to assume if the kernel does not tell) -> the limit
extern process_random   ; () -> rax, rdx = 16 bytes that differ from run to run

%endif
