; Buffered output. Every routine leaves its output* in rdi, so that calls can
; follow one another without reloading it.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/error.inc"
%include "runtime/io.inc"
%include "runtime/output.inc"
%include "runtime/text.inc"

variable output_stdout, output_size
variable output_stderr, output_size

; output_flush: write what the buffer holds.
;   in:    rdi = output*
;   out:   rdi is kept
;   fails: with a message and exit status 1; standard error has nowhere to say so
proc output_flush
    save    rdi

    mov     rdx, [rdi + output.used]
    mov     qword [rdi + output.used], 0
    invoke  io_write_all, [rdi + output.fd], &[rdi + output.data], rdx
    restore
    test    rax, rax
    js      .failed
.done:
    ret

.failed:
    cmp     qword [rdi + output.fd], STDERR_FILENO
    je      .done
    mov     rdi, rax
    jmp     output_fail
endproc

; output_fail: report that output was lost, and exit with status 1.
;   in:    rdi = -errno
;   out:   does not return
proc output_fail
    pass    "write error: %e", rdi
    jmp     error_fatal
endproc

; output_bytes: append a span of any size.
;   in:    rdi = output*; rsi = bytes; rdx = their count
;   out:   rdi is kept
proc output_bytes
    alias   stream, r8
    alias   left,   rdx

.next_part:
    mov     stream, rdi
    mov     rax, [stream + output.used]
    mov     ecx, OUTPUT_CAPACITY
    sub     rcx, rax
    cmp     rcx, left
    cmova   rcx, left
    sub     left, rcx
    add     [stream + output.used], rcx
    lea     rdi, [stream + output.data + rax]
    rep movsb
    mov     rdi, stream
    test    left, left
    jnz     .full
    ret

.full:
    push    rsi
    push    left
    call    output_flush
    pop     left
    pop     rsi
    jmp     .next_part
endproc

; output_string: append a string.
;   in:    rdi = output*; rsi = string
;   out:   rdi is kept
proc output_string
    xchg    rdi, rsi
    call    text_length
    xchg    rdi, rsi
    mov     rdx, rax
    jmp     output_bytes
endproc

; output_byte: append one byte.
;   in:    rdi = output*; sil = the byte
;   out:   rdi is kept
proc output_byte
.try:
    mov     rax, [rdi + output.used]
    cmp     rax, OUTPUT_CAPACITY
    je      .full
    mov     [rdi + output.data + rax], sil
    inc     rax
    mov     [rdi + output.used], rax
    ret

.full:
    push    rsi
    call    output_flush
    pop     rsi
    jmp     .try
endproc

; output_repeat: append one byte many times.
;   in:    rdi = output*; sil = the byte; rdx = how often, signed
;   out:   rdi is kept
proc output_repeat
    save    filler=esi, left=rdx

    jmp     .count_down
.next_byte:
    invoke  output_byte, rdi, filler.d
.count_down:
    dec     left
    jns     .next_byte
    restore
    ret
endproc
