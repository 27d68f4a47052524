; Messages: "tool: ", a format.inc template and a newline, in one write to
; standard error. Arguments go in rsi, rdx, rcx, r8, r9, r10 and r11. Any thread
; may call these. None flushes standard output.

%ifndef ERROR_INC
%define ERROR_INC

extern error_print      ; (template, ...)
extern error_fatal      ; (template, ...): then exit with status 1
extern error_usage      ; (template, ...): then point to --help and exit with status 1
extern error_begin      ; () -> rdi = output_stderr, after "tool: "; to build a message in parts
extern error_compose    ; (template, ...) -> the same, with that as the first part
extern error_end        ; (): the newline and the write
extern error_end_open   ; (): the write, with no newline
extern error_end_fatal  ; (): end it as error_fatal does
extern error_end_usage  ; (): end it as error_usage does
extern error_divert     ; (routine, routine): let them put off messages and exits
extern error_exit       ; (): exit with status 1

%endif
