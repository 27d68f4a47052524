; The endless stream of lines, and how far standard output has got in it.
;
; The stream repeats, so the place in it is just an offset into the line: the
; phase. The buffer holds copies of the line, and is one line longer than a segment
; of 8 KiB. At any phase, the next segment of the stream is then contiguous in it:
;
;   buffer   abc.abc.abc.abc.abc.
;              [---- segment ---]
;              ^ phase
;
; A large write is a writev of such segments. The kernel then copies from the same
; few pages all the time, which stay in the first-level cache.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/error.inc"
%include "runtime/io.inc"
%include "runtime/list.inc"
%include "runtime/text.inc"
%include "yes/stream.inc"

; A multiple of the page size, so that every segment of an aligned write is aligned.
SEGMENT_SIZE  equ 8 * KIB
MOST_SEGMENTS equ 2 * MIB / SEGMENT_SIZE

variable stream_buffer, list_size
variable stream_line_size, 8
variable stream_phase, 8
variable stream_segments, MOST_SEGMENTS * iovec_size

; The errors of writev after which small, plain writes may still succeed. A disk that
; is nearly full can refuse a large write without taking any of it. Only the low byte
; of each is stored, which is enough to tell every errno from the others.
constant stream_refusals
    db      -ENOSYS, -EPERM, -EACCES, -EINVAL, -ENOMEM, -EMSGSIZE, -ENOBUFS, -ENOSPC, -EDQUOT
REFUSAL_COUNT equ $ - stream_refusals

; stream_open: make the stream whose line is the operands, or y.
;   in:    rdi = the operands, ended by 0
;   out:   nothing
;   fails: with a message and exit status 1
proc stream_open
    save    operands=rdi

    lea_string rdi, "y"
    cmp     qword [operands], 0
    je      .join
.next_operand:
    mov     rdi, [operands]
    add     operands, 8
.join:
    call    text_length
    invoke  list_add, &[stream_buffer], rdi, &[rax + 1]
    mov     byte [rax - 1], ' '
    cmp     qword [operands], 0
    jne     .next_operand
    mov     byte [rax - 1], LF
    mov     rax, [stream_buffer + list.used]
    mov     [stream_line_size], rax

    ; An overlapping forward copy repeats the line: each byte is copied from one line back.
    invoke  list_extend, &[stream_buffer], SEGMENT_SIZE
    mov     rdi, rax
    mov     rsi, [stream_buffer + list.bytes]
    mov     ecx, SEGMENT_SIZE
    rep     movsb
    restore
    ret
endproc

; stream_write_lines: write as many lines as fit in a segment, and at least one, with
; plain write. If part of the first line has been written already, that is left out.
;   in:    nothing
;   out:   rax = bytes written
;   fails: with a message and exit status 1
proc stream_write_lines
    save    size

    mov     eax, SEGMENT_SIZE
    xor     edx, edx
    div     qword [stream_line_size]
    mov     size.d, SEGMENT_SIZE
    sub     size, rdx
    cmovz   size, [stream_line_size]
    sub     size, [stream_phase]

    mov     rsi, [stream_buffer + list.bytes]
    add     rsi, [stream_phase]
    invoke  io_write_all, STDOUT_FILENO, rsi, size
    mov     rdi, rax
    test    rax, rax
    jnz     stream_fail
    mov     qword [stream_phase], 0
    mov     rax, size
    restore
    ret
endproc

; stream_write: write the next bytes of the stream by writev.
;   in:    rdi = how many, from 1 to 2 MiB
;   out:   rax = 0
;   fails: rax = -errno if plain writes may still work, having written some or
;          none; otherwise with a message and exit status 1
proc stream_write
    save    left=rdi

.write:
    invoke  stream_copy, STDOUT_FILENO, left, 0
    test    rax, rax
    js      .failed
    jz      .no_progress
    sub     left, rax
    invoke  stream_advance, rax
    mov     rax, left
    test    left, left
    jnz     .write
.done:
    restore
    ret

.failed:
    invoke  io_retry, STDOUT_FILENO, POLLOUT, rax
    test    rax, rax
    jz      .write

    ; Other errors are reported at once: a socket returns its pending error only once.
    lea     rdi, [stream_refusals]
    mov     ecx, REFUSAL_COUNT
    repne scasb
    je      .done
    mov     rdi, rax
    jmp     stream_fail

.no_progress:
    mov     rax, -ENOSPC
    jmp     .done
endproc

; stream_copy: write upcoming bytes of the stream to any descriptor, in one
; writev, without advancing the phase.
;   in:    edi = descriptor; rsi = how many, from 1 to 2 MiB; rdx = bytes to skip first
;   out:   rax = bytes taken
;   fails: rax = -errno
proc stream_copy
    alias   left,      rsi
    alias   phase,     r8
    alias   stride,    r9       ; how far a segment moves the phase
    alias   line_size, r10
    alias   span,      rcx
    alias   count,     rdx

    mov     line_size, [stream_line_size]
    mov     rax, [stream_phase]
    add     rax, rdx
    xor     edx, edx
    div     line_size
    mov     phase, rdx
    mov     eax, SEGMENT_SIZE
    xor     edx, edx
    div     line_size
    mov     stride, rdx

    lea     span, [stream_segments]
    xor     count.d, count.d
.next_segment:
    mov     rax, [stream_buffer + list.bytes]
    add     rax, phase
    mov     [span + iovec.iov_base], rax
    mov     qword [span + iovec.iov_len], SEGMENT_SIZE
    add     span, iovec_size
    inc     count
    add     phase, stride
    mov     rax, phase
    sub     rax, line_size
    cmovae  phase, rax
    sub     left, SEGMENT_SIZE
    jg      .next_segment
    ; `left` is now 0 or negative: shorten the last segment by what it overshoots.
    add     [span - iovec_size + iovec.iov_len], left

    sys     SYS_writev, rdi, &[stream_segments]
    ret
endproc

; stream_advance: advance the phase.
;   in:    rdi = bytes that have reached standard output
;   out:   nothing
proc stream_advance
    mov     rax, [stream_phase]
    add     rax, rdi
    xor     edx, edx
    div     qword [stream_line_size]
    mov     [stream_phase], rdx
    ret
endproc

; stream_fail: report a write error.
;   in:    rdi = -errno
;   out:   does not return
proc stream_fail
    pass    "standard output: %e", rdi
    jmp     error_fatal
endproc
