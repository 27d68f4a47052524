; The standard input of a program that unpacks a source.
;
; A regular file is moved back to its signature, and the program gets its
; descriptor. From a stream the first bytes have been read already, so the
; program gets a pipe. A thread, the feeder, writes those bytes into it, and then
; copies the rest of the stream. lz4 always gets a feeder; lz4.asm says why.

%include "include/macros.inc"
%include "input/program.inc"

; feeder_connect: choose the program's standard input, and start a feeder if it needs one.
;   in:    rdi = program*
;   out:   rax = 0
;   fails: rax = -errno
proc feeder_connect
    save    self=rdi

    mov     rax, [self + unpacker.format]
    test    byte [rax + compression.traits], IS_LZ4
    jnz     .by_pipe
    cmp     qword [self + unpacker.packed + source.type], S_IFREG
    je      .rewind
    cmp     qword [self + unpacker.packed + source.whole_size], 0
    je      .by_pipe
.rewind:
    invoke  source_seek, rdi, [self + unpacker.packed + source.position]
    mov     edx, [self + unpacker.packed + source.fd]
    mov     [self + program.child + child.streams], edx
    test    rax, rax
    jz      .done

.by_pipe:
    invoke  pipe_open, &[self + program.input], 0
    test    rax, rax
    js      .done
    mov     eax, [self + program.input]
    mov     [self + program.child + child.streams], eax

    ; Reads of a shared source give up when it is halted.
    mov     byte [self + unpacker.packed + source.is_shared], 1
    invoke  thread_start, &[self + program.feeder], &[feeder_copy], self, 1
    test    rax, rax
    setz    [self + program.has_feeder]
.done:
    restore
    ret
endproc

; feeder_copy: be the feeder, until the stream ends or the program does.
;   in:    rdi = program*
;   out:   nothing
proc feeder_copy
    save    self=rdi
    frame   SIGSET_SIZE

    ; A write to a program that has ended must fail, and not kill the process.
    mov     qword [rsp], 1 << (SIGPIPE - 1)
    sys     SYS_rt_sigprocmask, SIG_BLOCK, rsp, 0, SIGSET_SIZE
    test    rax, rax
    js      .ended
    mov     rax, [self + unpacker.format]
    test    byte [rax + compression.traits], IS_LZ4
    jz      .pass_rest
    invoke  lz4_feed, self
    test    rax, rax
    js      .ended
.pass_rest:
    invoke  feeder_pass, self, INPUT_TO_THE_END
    test    rax, rax
    jns     .close

    ; A program that stops reading says for itself whether that was a failure.
.ended:
    cmp     rax, -EPIPE
    je      .close
    cmp     rax, -ECANCELED
    je      .close
    mov     [self + program.feed_result], rax
.close:
    lea     rdi, [self + program.input + 4]
    restore
    jmp     pipe_close_end
endproc

; feeder_pass: give the program the next bytes of the packed source.
;   in:    rdi = program*; rsi = how many
;   out:   rax = 0, or ENDED if there were fewer
;   fails: rax = -errno
proc feeder_pass
    save    self=rdi, left=rsi, size

.write:
    mov     rsi, [self + unpacker.packed + source.ahead + buffer.start]
    mov     size, [self + unpacker.packed + source.ahead + buffer.end]
    sub     size, rsi
    cmp     size, left
    cmova   size, left
    invoke  io_write_all, dword [self + program.input + 4], rsi, size
    test    rax, rax
    js      .done
    add     [self + unpacker.packed + source.ahead + buffer.start], size
    sub     left, size
    jz      .done
    invoke  source_fetch, &[self + unpacker.packed], IO_READ_SIZE
    test    rax, rax
    jg      .write
    js      .done
    mov     eax, ENDED
.done:
    restore
    ret
endproc

; feeder_stop: wait for the feeder, if there is one. The program must have ended.
;   in:    rdi = program*
;   out:   nothing
proc feeder_stop
    btr     dword [rdi + program.has_feeder], 0
    jnc     .done
    mov     byte [rdi + unpacker.packed + source.halted], 1
    add     rdi, program.feeder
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
