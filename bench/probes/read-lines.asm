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
    mov     edx, setting_size / 8
    lea_string rcx, "BUFFER PATIENCE"
    lea     r8, [lines_setting]
    call    probe_arguments
    read_ticks
    sub     [lines_ticks], rax
    lea     rdi, [lines_repetition]
    lea     rsi, [lines_read_all]
    mov     rdx, [lines_setting + setting.patience]
    call    repeat_run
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
    mov     rdx, [lines_reader + line_reader.reads]
    call    format_print
    call    output_flush

    lea     rdi, [output_stdout]
    lea_string rsi, "%u %u", LF
    mov     rdx, [lines_count]
    mov     rcx, [lines_repetition + repetition.result]
    call    format_print
    xor     eax, eax
    ret
endproc

; lines_read_all: make one timed run, from a new buffer to the end of the file.
;   in:    nothing
;   out:   rax = bytes in the lines, without their newlines; lines_count is set
;   fails: prints a message and exits
proc lines_read_all
    alias   count, rbx
    alias   bytes, rbp
    save    count, bytes

    mov     edi, STDIN_FILENO
    xor     esi, esi
    mov     edx, SEEK_SET
    sys     SYS_lseek
    test    rax, rax
    js      .stopped
    lea     rdi, [lines_reader]
    mov     esi, STDIN_FILENO
    mov     rdx, [lines_setting + setting.buffer]
    mov     ecx, LF
    call    line_open
    test    rax, rax
    js      .stopped

    mov     count, -1
    xor     bytes.d, bytes.d
    xor     edx, edx
    align   32
.next_line:
    inc     count
    add     bytes, rdx
    lea     rdi, [lines_reader]
    call    next_line
    test    rax, rax
    jg      .next_line
.stopped:
    mov     rdi, rax
    lea_string rsi, "standard input"
    call    probe_check

    mov     [lines_count], count
    lea     rdi, [lines_reader]
    call    line_close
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
    mov     rdx, rcx
    call    __real_io_read
    mov     rcx, rax
    read_ticks
    add     [lines_read_ticks], rax
    mov     rax, rcx
    ret
endproc
