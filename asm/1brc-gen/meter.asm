; The progress line, redrawn in place on standard error. It shows when that is a
; terminal and the rows go elsewhere. Its last state stays, as a summary.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/clock.inc"
%include "runtime/format.inc"
%include "runtime/io.inc"
%include "runtime/output.inc"
%include "runtime/process.inc"
%include "1brc-gen/meter.inc"

REDRAW_INTERVAL equ NANOSECONDS_PER_SECOND / 10
MEGABYTE        equ 1_000_000

variable meter_total,     8     ; 0 when nothing is shown
variable meter_rows,      8
variable meter_bytes,     8
variable meter_next_draw, 8     ; 0 until the line has been drawn

; meter_start: turn the line on, if standard error is a terminal and the output is not.
;   in:    rdi = rows in all, above 0
;   out:   nothing
proc meter_start
    save    total=rdi

    invoke  io_is_terminal, STDERR_FILENO
    test    eax, eax
    jz      .done
    invoke  io_is_terminal, STDOUT_FILENO
    test    eax, eax
    jnz     .done
    mov     [meter_total], total
    mov     qword [output_stderr + output.fd], STDERR_FILENO
.done:
    restore
    ret
endproc

; meter_add: count what has been written, and redraw the line when it is due.
;   in:    rdi = rows; rsi = bytes
;   out:   nothing
proc meter_add
    cmp     qword [meter_total], 0
    je      .done
    add     [meter_bytes], rsi
    add     rdi, [meter_rows]
    mov     [meter_rows], rdi
    cmp     rdi, [meter_total]
    je      .finished
    call    clock_now
    cmp     rax, [meter_next_draw]
    jb      .done
    add     rax, REDRAW_INTERVAL
    mov     [meter_next_draw], rax
    jmp     meter_draw
.done:
    ret

.finished:
    call    meter_draw
    jmp     meter_end_line
endproc

; meter_draw: draw the line. Its numbers only grow, so it overwrites all of the last one.
;   in:    nothing
;   out:   nothing
proc meter_draw
    alias   megabytes, r10
    alias   percent,   rcx

    mov     rax, [meter_bytes]
    xor     edx, edx
    mov     ecx, MEGABYTE
    div     rcx
    mov     megabytes, rax
    mov     eax, 100
    mul     qword [meter_rows]
    div     qword [meter_total]
    mov     percent, rax

    lea_string rsi, CR, "%s: %u%%, %u of %u rows, %u MB"
    invoke  format_print, &[output_stderr], rsi, &[tool_name], rcx, [meter_rows], [meter_total]
    jmp     output_flush
endproc

; meter_end_line: end the line, if it has been drawn.
;   in:    nothing
;   out:   nothing
proc meter_end_line
    cmp     qword [meter_next_draw], 0
    je      .done
    invoke  output_byte, &[output_stderr], LF
    jmp     output_flush
.done:
    ret
endproc
