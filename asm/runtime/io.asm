; Descriptors: opening, and transfers that survive short counts, signals and a
; non-blocking flag that another process has set.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/io.inc"

; io_open: open a file for reading.
;   in:    rdi = path
;   out:   rax = a descriptor above 2
;   fails: rax = -errno
proc io_open
.again:
    sys     SYS_open, rdi, O_RDONLY | O_NOCTTY | O_CLOEXEC
    cmp     rax, -EINTR
    je      .again
    mov     rdi, rax
    jmp     io_lift
endproc

; io_open_operand: open a file for reading, or take standard input for "-".
;   in:    rdi = path or "-"
;   out:   rax = a descriptor
;   fails: rax = -errno
proc io_open_operand
    cmp     word [rdi], "-"
    jne     io_open
    mov     eax, STDIN_FILENO
    ret
endproc

; io_regular_size: find the size of a regular file, without opening it.
;   in:    rdi = path or "-", which is kept
;   out:   rax = its bytes
;   fails: rax = -1, also for "-" and any other kind of file
proc io_regular_size
    frame   stat_size

    mov     rdx, -1
    cmp     word [rdi], "-"
    je      .done
    sys     SYS_stat, rdi, rsp
    test    rax, rax
    js      .done
    mov     eax, [rsp + stat.st_mode]
    and     eax, S_IFMT
    cmp     eax, S_IFREG
    cmove   rdx, [rsp + stat.st_size]
.done:
    mov     rax, rdx
    restore
    ret
endproc

; io_lift: move a new descriptor above 2. A closed standard stream must stay
; closed, or this descriptor would be mistaken for it.
;   in:    rdi = the descriptor, or -errno, which is passed on
;   out:   rax = a descriptor above 2
;   fails: rax = -errno, and there is nothing to close
proc io_lift
    mov     rax, rdi
    cmp     rax, STDERR_FILENO
    jbe     .took_standard_number
    ret

.took_standard_number:
    sys     SYS_fcntl, rdi, F_DUPFD_CLOEXEC, STDERR_FILENO + 1
    push    rax
    call    io_close
    pop     rax
    ret
endproc

; io_close: close a descriptor. Nothing that was read is lost if this fails.
;   in:    edi = descriptor
;   out:   nothing
proc io_close
    sys     SYS_close
    ret
endproc

; io_read: read what is there, waiting until there is something.
;   in:    edi = descriptor; rsi = buffer; rdx = its size
;   out:   rax = bytes read, 0 at the end of the input
;   fails: rax = -errno
proc io_read
.again:
    sys     SYS_read
    test    rax, rax
    js      .failed
    ret

.failed:
    push    rsi
    push    rdx
    invoke  io_retry, rdi, POLLIN, rax
    pop     rdx
    pop     rsi
    test    rax, rax
    jz      .again
    ret
endproc

; io_write_all: write every byte of a span.
;   in:    edi = descriptor; rsi = bytes; rdx = their count
;   out:   rax = 0
;   fails: rax = -errno
proc io_write_all
    alias   cursor, rsi
    alias   left,   rdx

    jmp     .check_left
.write:
    sys     SYS_write
    test    rax, rax
    js      .failed
    jz      .no_progress
    add     cursor, rax
    sub     left, rax
.check_left:
    test    left, left
    jnz     .write
    xor     eax, eax
    ret

.failed:
    push    cursor
    push    left
    invoke  io_retry, rdi, POLLOUT, rax
    pop     left
    pop     cursor
    test    rax, rax
    jz      .write
    ret

    ; Some devices return 0 when they are full; trying again would never end.
.no_progress:
    mov     rax, -ENOSPC
    ret
endproc

; io_retry: decide whether a failed transfer should be tried again, and wait
; for the descriptor if it only was not ready.
;   in:    edi = descriptor; esi = POLLIN or POLLOUT; rdx = the -errno
;   out:   rax = 0 to try again; rdi is kept
;   fails: rax = -errno
proc io_retry
    mov     rax, rdx
    cmp     rax, -EAGAIN
    jne     .judge
    invoke  io_poll, rdi, rsi, dword -1
    test    rax, rax
    jns     .try_again
.judge:
    cmp     rax, -EINTR
    jne     .done
.try_again:
    xor     eax, eax
.done:
    ret
endproc

; io_poll: wait until a descriptor is ready.
;   in:    edi = descriptor, which is kept; esi = POLLIN or POLLOUT; edx = the most milliseconds, or -1
;   out:   rax = 1 if it is ready, else 0
;   fails: rax = -errno
proc io_poll
    save    rdi
    frame   pollfd_size

    mov     [rsp + pollfd.fd], edi
    mov     [rsp + pollfd.events], si
    sys     SYS_poll, rsp, 1
    restore
    ret
endproc

; io_enlarge_pipe: make a pipe hold at least IO_PIPE_SIZE bytes.
;   in:    edi = descriptor
;   out:   rax = its size
;   fails: rax = -errno
proc io_enlarge_pipe
    sys     SYS_fcntl, rdi, F_GETPIPE_SZ
    cmp     rax, IO_PIPE_SIZE
    jge     .done
    sys     SYS_fcntl, rdi, F_SETPIPE_SZ, IO_PIPE_SIZE
.done:
    ret
endproc

; io_is_terminal: tell whether a descriptor is a terminal.
;   in:    edi = descriptor
;   out:   eax = 1 or 0
proc io_is_terminal
    frame   termios_size

    sys     SYS_ioctl, rdi, TCGETS, rsp
    test    eax, eax
    setz    al
    movzx   eax, al
    restore
    ret
endproc
