; Messages on standard error. A mutex is held from error_begin to error_end, so
; the messages of two threads never mix. A fatal message keeps it for good, and
; is therefore the last.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "runtime/process.inc"
%include "runtime/sync.inc"

variable error_mutex, 4
variable error_holds_message, 8
variable error_holds_exit, 8

; error_divert: let two routines put off messages and exits, or end that.
;   in:    rdi = a routine that is offered each message, in output_stderr, and returns
;          eax = 1 if it has taken it; rsi = a routine that is called before error_exit
;          exits, and must not return if a fatal message was taken. Or both 0.
;   out:   nothing
proc error_divert
    mov     [error_holds_message], rdi
    mov     [error_holds_exit], rsi
    ret
endproc

; error_print: print a message.
;   in:    rdi = template; rsi, rdx, rcx, r8, r9, r10, r11 = its arguments
;   out:   nothing
proc error_print
    call    error_compose
    jmp     error_end
endproc

; error_fatal: print a message, and exit with status 1.
;   in:    as error_print
;   out:   does not return
proc error_fatal
    call    error_compose
    jmp     error_end_fatal
endproc

; error_usage: print a message and a pointer to --help, and exit with status 1.
;   in:    as error_print
;   out:   does not return
proc error_usage
    call    error_compose
    jmp     error_end_usage
endproc

; error_end_usage: end a message with a pointer to --help, and exit with status 1.
;   in:    nothing
;   out:   does not return
proc error_end_usage
    invoke  format_print, &[output_stderr], `\nTry '%s --help' for more information.`, &[tool_name]
    jmp     error_end_fatal
endproc

; error_compose: begin a message, and add a template to it.
;   in:    as error_print
;   out:   rdi = output_stderr
proc error_compose
    save    r11, r10, r9, r8, rcx, rdx, rsi

    push    rdi
    call    error_begin
    pop     rsi
    invoke  format_list, rdi, rsi, rsp
    restore
    ret
endproc

; error_begin: take standard error, and print the tool's name.
;   in:    nothing
;   out:   rdi = output_stderr
proc error_begin
    invoke  sync_lock, &[error_mutex]
    lea     rdi, [output_stderr]
    mov     qword [rdi + output.fd], STDERR_FILENO
    pass    rdi, "%s: ", &[tool_name]
    jmp     format_print
endproc

; error_end: send the message, and let other threads have standard error.
;   in:    nothing
;   out:   nothing
proc error_end
    invoke  output_byte, &[output_stderr], LF
    jmp     error_end_open
endproc

; error_end_open: as error_end, but leave the line open.
;   in:    nothing
;   out:   nothing
proc error_end_open
    call    error_flush
    lea     rdi, [error_mutex]
    jmp     sync_unlock
endproc

; error_flush: write the message, unless error_divert's routine takes it.
;   in:    nothing
;   out:   eax = 1 if it was taken, else 0
proc error_flush
    mov     rax, [error_holds_message]
    test    rax, rax
    jz      .write
    call    rax
    test    eax, eax
    jnz     .done
.write:
    invoke  output_flush, &[output_stderr]
    xor     eax, eax
.done:
    ret
endproc

; error_end_fatal: end a message, and exit with status 1. If it is written, no other can follow.
;   in:    nothing
;   out:   does not return
proc error_end_fatal
    invoke  output_byte, &[output_stderr], LF
    call    error_flush
    test    eax, eax
    jz      error_exit
    invoke  sync_unlock, &[error_mutex]
    jmp     error_exit
endproc

; error_exit: end every thread with status 1, dropping unwritten output.
;   in:    nothing
;   out:   does not return
proc error_exit
    mov     rax, [error_holds_exit]
    test    rax, rax
    jz      .exit
    call    rax
.exit:
    sys     SYS_exit_group, 1
endproc
