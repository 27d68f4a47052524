; The repetition tester's figures, in the form that the runner reads.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/clock.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "probes/repeat.inc"

; repeat_report: print a repetition on standard error.
;   in:    rdi = repetition*; rsi = bytes per run
;   out:   nothing
proc repeat_report
    alias   self, r11

    mov     self, rdi
    mov     eax, NANOSECONDS_PER_SECOND
    mul     rsi
    div     qword [self + repetition.least_ns]
    mov     r9, rax
    mov     rax, [self + repetition.total_ns]
    xor     edx, edx
    div     qword [self + repetition.runs]
    mov     rcx, rax

    lea     rdi, [output_stderr]
    mov     qword [rdi + output.fd], STDERR_FILENO
    lea_string rsi, "timing: ns=%u mean_ns=%u max_ns=%u bytes_per_s=%u faults=%u runs=%u", LF
    invoke  format_print, rdi, rsi, [self + repetition.least_ns], rcx, \
            [self + repetition.most_ns], r9, [self + repetition.faults], [self + repetition.runs]
    jmp     output_flush
endproc
