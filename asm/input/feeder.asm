; The standard input of a program that unpacks a source.
;
; A regular file is moved back to its signature, and the program gets its
; descriptor. From a stream the first bytes have been read already, so the
; program gets a pipe. A thread, the feeder, writes those bytes into it, and then
; copies the rest of the stream.

%include "include/macros.inc"
%include "input/unpack.inc"
%include "runtime/io.inc"

; feeder_connect: choose the program's standard input, and start a feeder if it needs one.
;   in:    rdi = unpacker*
;   out:   rax = 0
;   fails: rax = -errno
proc feeder_connect
    save    self=rdi

    cmp     qword [self + unpacker.packed + source.type], S_IFREG
    je      .rewind
    cmp     qword [self + unpacker.packed + source.whole_size], 0
    je      .by_pipe
.rewind:
    invoke  source_seek, rdi, [self + unpacker.packed + source.position]
    mov     edx, [self + unpacker.packed + source.fd]
    mov     [self + unpacker.child + child.streams], edx
    test    rax, rax
    jz      .done

.by_pipe:
    invoke  pipe_open, &[self + unpacker.input], 0
    test    rax, rax
    js      .done
    mov     eax, [self + unpacker.input]
    mov     [self + unpacker.child + child.streams], eax

    ; Reads of a shared source give up when it is halted.
    mov     byte [self + unpacker.packed + source.is_shared], 1
    invoke  thread_start, &[self + unpacker.feeder], &[feeder_copy], self, 1
    test    rax, rax
    setz    [self + unpacker.has_feeder]
.done:
    restore
    ret
endproc

; feeder_copy: be the feeder, until the stream ends or the program does.
;   in:    rdi = unpacker*
;   out:   nothing
proc feeder_copy
    save    self, size
    frame   SIGSET_SIZE

    ; A write to a program that has ended must fail, and not kill the process.
    mov     self, rdi
    mov     qword [rsp], 1 << (SIGPIPE - 1)
    sys     SYS_rt_sigprocmask, SIG_BLOCK, rsp, 0, SIGSET_SIZE
    test    rax, rax
    js      .ended
.write:
    mov     edi, [self + unpacker.input + 4]
    mov     rsi, [self + unpacker.packed + source.ahead + buffer.start]
    mov     size, [self + unpacker.packed + source.ahead + buffer.end]
    sub     size, rsi
    invoke  io_write_all, rdi, rsi, size
    test    rax, rax
    js      .ended
    invoke  input_skip, self, size
    invoke  source_fetch, self, IO_READ_SIZE
    test    rax, rax
    jg      .write

    ; A program that stops reading says for itself whether that was a failure.
.ended:
    cmp     rax, -EPIPE
    je      .close
    cmp     rax, -ECANCELED
    je      .close
    mov     [self + unpacker.feed_result], rax
.close:
    lea     rdi, [self + unpacker.input + 4]
    restore
    jmp     pipe_close_end
endproc

; feeder_stop: wait for the feeder, if there is one. The program must have ended.
;   in:    rdi = unpacker*
;   out:   nothing
proc feeder_stop
    btr     dword [rdi + unpacker.has_feeder], 0
    jnc     .done
    mov     byte [rdi + unpacker.packed + source.halted], 1
    add     rdi, unpacker.feeder
    jmp     thread_join
.done:
    ret
endproc

; pipe_open: make a pipe that programs do not inherit, with both ends above 2.
;   in:    rdi = where its two descriptors go; esi = further flags of pipe2
;   out:   rax = 0
;   fails: rax = -errno; an end that is not 0 must still be closed
proc pipe_open
    save    ends=rdi, result, index

    or      esi, O_CLOEXEC
    sys     SYS_pipe2
    mov     result, rax
    test    rax, rax
    js      .done
    mov     index.d, 1
.next_end:
    invoke  io_lift, dword [ends + index * 4]
    test    rax, rax
    jns     .lifted
    mov     result, rax
    xor     eax, eax
.lifted:
    mov     [ends + index * 4], eax
    dec     index
    jns     .next_end
.done:
    mov     rax, result
    restore
    ret
endproc

; pipe_close_end: close an end of such a pipe, if it is open, and make it 0.
;   in:    rdi = where its descriptor is kept
;   out:   nothing
proc pipe_close_end
    xor     eax, eax
    xchg    eax, [rdi]
    mov     edi, eax
    test    edi, edi
    jnz     io_close
    ret
endproc
