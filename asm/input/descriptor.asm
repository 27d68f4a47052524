; Reading a source's descriptor in order.
;
; A pipe in packet mode, or a socket of messages, discards the part of a packet
; that does not fit in a read. So only a regular file is ever asked for fewer than
; IO_READ_SIZE bytes. When the caller has less room, the read goes into a buffer
; of the source's own, the surplus, from which later calls are served.
;
; The end of the input, or a failure, is remembered, and the descriptor is not
; read again: a terminal would wait for more input after Ctrl-D.

%include "include/macros.inc"
%include "input/source.inc"
%include "runtime/io.inc"

; How soon a worker that waits for input notices that another worker has stopped.
POLL_MILLISECONDS equ 100

; Polls of an empty pipe before sleeping, about 50 microseconds in all.
SPINS equ 300

; At least one read in this many spins first, however often spinning has failed.
MOST_BACKOFF equ 256

; descriptor_read: read what is there, waiting until there is something.
;   in:    rdi = source*; rsi = destination; rdx = its size, at least 1
;   out:   rax = bytes read, 0 at the end of the input
;   fails: rax = -errno
proc descriptor_read
    alias   self,        rbx
    alias   destination, rbp
    alias   room,        r12

    cmp     qword [rdi + source.type], S_IFREG
    je      descriptor_fetch
    cmp     qword [rdi + source.whole_size], 0
    jne     descriptor_fetch
    save    self=rdi, destination=rsi, room=rdx

    mov     rax, [self + source.surplus + buffer.end]
    sub     rax, [self + source.surplus + buffer.start]
    jnz     .from_surplus
    cmp     room, IO_READ_SIZE
    jb      .fill_surplus
    restore
    jmp     descriptor_fetch

.fill_surplus:
    invoke  buffer_place, &[self + source.surplus], IO_READ_SIZE, 0
    test    rax, rax
    js      .done
    invoke  descriptor_fetch, self, [self + source.surplus + buffer.end], IO_READ_SIZE
    test    rax, rax
    jle     .done
    add     [self + source.surplus + buffer.end], rax
.from_surplus:
    cmp     rax, room
    cmova   rax, room
    mov     rdi, destination
    mov     rsi, [self + source.surplus + buffer.start]
    mov     rcx, rax
    rep movsb
    mov     [self + source.surplus + buffer.start], rsi
.done:
    restore
    ret
endproc

; descriptor_fetch: make one read, unless the input has already ended or failed.
;   in:    rdi = source*; rsi = destination; rdx = its size, at least 1
;   out:   rax = bytes read, 0 at the end of the input
;   fails: rax = -errno
proc descriptor_fetch
    save    self=rdi, destination=rsi, room=rdx

    mov     rax, [self + source.ending]
    test    rax, rax
    jnz     .report_ending
    cmp     [self + source.relayed], rax
    jne     .read
    call    descriptor_spin
    invoke  descriptor_await, self
    test    rax, rax
    js      .ended
.read:
    invoke  relay_read, self, destination, room
    test    rax, rax
    jle     .ended

    ; A short read that returns all of a small file needs no second read to find the end.
    cmp     rax, [self + source.whole_size]
    jne     .done
    cmp     rax, room
    setb    [self + source.ending]
.done:
    restore
    ret

.ended:
    mov     edx, ENDED
    cmovz   rax, rdx
    mov     [self + source.ending], rax
.report_ending:
    js      .done
    xor     eax, eax
    jmp     .done
endproc

; descriptor_spin: poll an empty pipe for a moment. A fast writer refills it sooner
; than the scheduler could wake a sleeping reader. With a slow writer, or one that
; shares this CPU, that only wastes time, so spins become rarer each time one fails.
;   in:    rdi = source*
;   out:   nothing
proc descriptor_spin
    alias   self,       r8
    alias   spins_left, r9

    mov     self, rdi
    cmp     qword [self + source.type], S_IFIFO
    jne     .done
    sub     word [self + source.spin_pause], 1
    jnc     .done
    mov     spins_left.d, SPINS
.poll:
    invoke  io_poll, [self + source.fd], POLLIN, 0
    test    rax, rax
    jnz     .ready
    dec     spins_left.d
    jnz     .poll

    movzx   eax, word [self + source.spin_backoff]
    mov     [self + source.spin_pause], ax
    lea     eax, [rax * 2 + 1]
    and     eax, MOST_BACKOFF - 1
    mov     [self + source.spin_backoff], ax
    jmp     .done
.ready:
    mov     word [self + source.spin_pause], 0
    shr     word [self + source.spin_backoff], 1
.done:
    ret
endproc

; descriptor_await: if several workers share a source, wait until a read would not
; block. A blocked read would delay another worker's error message for as long as
; the writer sends nothing.
;   in:    rdi = source*
;   out:   rax = 0, also if poll is refused
;   fails: rax = -ECANCELED if the source was halted meanwhile
proc descriptor_await
    alias   self, r8

    mov     self, rdi
    cmp     byte [self + source.is_shared], 0
    je      .ready
.wait:
    invoke  io_poll, [self + source.fd], POLLIN, POLL_MILLISECONDS
    test    rax, rax
    jnz     .ready
    cmp     [self + source.halted], al
    je      .wait
    mov     rax, -ECANCELED
    ret

.ready:
    xor     eax, eax
    ret
endproc

; descriptor_close: free what reading took, and close the descriptor unless it is
; standard input.
;   in:    rdi = source*
;   out:   nothing
proc descriptor_close
    save    self=rdi

    call    relay_close
    invoke  buffer_release, &[self + source.surplus]
    mov     rdi, [self + source.fd]
    restore
    cmp     edi, STDIN_FILENO
    jne     io_close
    ret
endproc
