; read-lines BUFFER PATIENCE <FILE: time the runtime's next_line over a whole file.
;
; It prints the lines and the bytes in them. The linker sends the reader's calls
; of io_read through this file, which clocks them, so the reader is the shipped one.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/format.inc"
%include "runtime/line.inc"
%include "runtime/output.inc"
%include "runtime/process.inc"
%include "probes/probe.inc"
%include "probes/repeat.inc"

extern __real_io_read

struc setting
    .buffer:   resq 1
    .patience: resq 1
endstruc

variable lines_setting, setting_size
variable lines_reader, line_reader_size
variable lines_repetition, repetition_size
variable lines_count, 8
variable lines_ticks, 8         ; over all runs
variable lines_read_ticks, 8    ; the part of them spent in read

constant tool_name
    db      "read-lines", 0

; read_ticks: the time stamp counter into rax; clobbers rdx.
%macro read_ticks 0
    rdtsc
    shl     rdx, 32
    or      rax, rdx
%endmacro

; main: time the reading of standard input.
;   in:    edi = argc; rsi = argv
;   out:   eax = 0
proc main
    invoke  probe_arguments, rdi, rsi, setting_size / 8, "BUFFER PATIENCE", &[lines_setting]
    read_ticks
    sub     [lines_ticks], rax
    invoke  repeat_run, &[lines_repetition], &[lines_read_all], [lines_setting + setting.patience]
    read_ticks
    add     [lines_ticks], rax

    lea     rdi, [lines_repetition]
    mov     rsi, [lines_repetition + repetition.result]
    add     rsi, [lines_count]
    call    repeat_report
    lea     rdi, [output_stderr]
    lea_string rsi, "timing: reads=%u read_percent=%u", LF
    imul    rax, [lines_read_ticks], 100
    xor     edx, edx
    div     qword [lines_ticks]
    mov     rcx, rax
    invoke  format_print, rdi, rsi, [lines_reader + line_reader.reads]
    call    output_flush

    invoke  format_print, &[output_stdout], `%u %u\n`, [lines_count], \
            [lines_repetition + repetition.result]
    xor     eax, eax
    ret
endproc

; lines_read_all: make one timed run, from a new buffer to the end of the file.
;   in:    nothing
;   out:   rax = bytes in the lines, without their newlines; lines_count is set
;   fails: prints a message and exits
proc lines_read_all
    save    count, bytes

    sys     SYS_lseek, STDIN_FILENO, 0, SEEK_SET
    test    rax, rax
    js      .stopped
    invoke  line_open, &[lines_reader], STDIN_FILENO, [lines_setting + setting.buffer], LF
    test    rax, rax
    js      .stopped

    mov     count, -1
    xor     bytes.d, bytes.d
    xor     edx, edx
    align   32
.next_line:
    inc     count
    add     bytes, rdx
    invoke  next_line, &[lines_reader]
    test    rax, rax
    jg      .next_line
.stopped:
    invoke  probe_check, rax, "standard input"

    mov     [lines_count], count
    invoke  line_close, &[lines_reader]
    mov     rax, bytes
    restore
    ret
endproc

; __wrap_io_read: call io_read, and add up the time that it takes.
;   in:    as io_read
;   out:   as io_read
proc __wrap_io_read
    mov     rcx, rdx
    read_ticks
    sub     [lines_read_ticks], rax
    invoke  __real_io_read, rdi, rsi, rcx
    mov     rcx, rax
    read_ticks
    add     [lines_read_ticks], rax
    mov     rax, rcx
    ret
endproc
