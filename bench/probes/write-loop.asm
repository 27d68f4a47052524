; write-loop SEGMENT SEGMENTS CALLS WRITERS: `yes`, with its buffering as arguments.
;
; Each of WRITERS threads makes CALLS calls that put one buffer of SEGMENT bytes
; on standard output SEGMENTS times: write for one segment, writev for more.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/error.inc"
%include "runtime/memory.inc"
%include "runtime/process.inc"
%include "probes/probe.inc"

MOST_SEGMENTS equ 1024

struc setting
    .segment:  resq 1
    .segments: resq 1
    .calls:    resq 1
    .writers:  resq 1
endstruc

variable write_setting, setting_size
variable write_vector, MOST_SEGMENTS * iovec_size

constant tool_name
    db      "write-loop", 0

; main: fill the buffer, and start the writers.
;   in:    edi = argc; rsi = argv
;   out:   eax = 0
proc main
    alias   buffer, r8
    alias   bytes,  r9

    invoke  probe_arguments, rdi, rsi, setting_size / 8, "SEGMENT SEGMENTS CALLS WRITERS", \
            &[write_setting]
    cmp     qword [write_setting + setting.segments], MOST_SEGMENTS
    ja      .unfit
    mov     rdi, [write_setting + setting.segment]
    test    edi, 1
    jnz     .unfit
    call    memory_take_huge
    mov     buffer, rax
    mov     bytes, [write_setting + setting.segment]
    mov     rdi, buffer
    mov     rcx, bytes
    shr     rcx, 1
    mov     eax, `y\n`
    rep stosw

    lea     rdi, [write_vector]
    mov     rcx, [write_setting + setting.segments]
.next_segment:
    mov     [rdi + iovec.iov_base], buffer
    mov     [rdi + iovec.iov_len], bytes
    add     rdi, iovec_size
    dec     ecx
    jnz     .next_segment

    pass    &[write_calls], [write_setting + setting.writers]
    jmp     probe_parallel

.unfit:
    invoke  error_fatal, "SEGMENT must be even, and SEGMENTS at most %u", MOST_SEGMENTS
endproc

; write_calls: make one writer's calls.
;   in:    nothing
;   out:   rax = 0
;   fails: prints a message and exits, also after a short write
proc write_calls
    alias   number, r8
    alias   left,   r9
    alias   whole,  r10

    mov     left, [write_setting + setting.calls]
    mov     edi, STDOUT_FILENO
    mov     number.d, SYS_writev
    lea     rsi, [write_vector]
    mov     rdx, [write_setting + setting.segments]
    mov     whole, [write_setting + setting.segment]
    imul    whole, rdx
    cmp     edx, 1
    jne     .next_call
    mov     number.d, SYS_write
    mov     rsi, [write_vector + iovec.iov_base]
    mov     rdx, whole
.next_call:
    sys     number.d
    cmp     rax, whole
    jne     .failed
    dec     left
    jnz     .next_call
    xor     eax, eax
    ret

.failed:
    invoke  probe_check, rax, "standard output"
    invoke  error_fatal, "standard output: a short write"
endproc
