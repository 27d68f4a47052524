; Compressed input, unpacked by its format's own program, such as `gzip -dc`.
;
; The source as it was opened moves into an `unpacker`, and the program's output,
; a pipe, takes its place. The end of that pipe counts as the end of the input
; only if the program then reports success. What it writes to standard error goes
; into another pipe, to be quoted in our message.
;
;   file or feeder -> program -> output pipe -> source
;                        `-----> errors pipe -> reason.asm

%include "include/macros.inc"
%include "input/unpack.inc"
%include "runtime/io.inc"
%include "runtime/memory.inc"

; input_unpack: if the bytes that input_peek has returned begin with the signature
; of a compressed format, make the source yield the unpacked bytes instead. The
; calling thread must last until the source is closed.
;   in:    rdi = source*, of which nothing has been skipped
;   out:   rax = 1 if so, else 0
;   fails: rax = a failure; the source must still be closed
proc input_unpack
    save    input=rdi, format, self

    mov     rdi, [input + source.ahead + buffer.start]
    mov     rsi, [input + source.ahead + buffer.end]
    sub     rsi, rdi
    call    compression_find
    mov     format, rax
    test    rax, rax
    jz      .done
    mov     rax, INPUT_PACKED_TWICE
    cmp     qword [input + source.unpacker], 0
    jne     .done
    invoke  memory_try, unpacker_size
    mov     self, rax
    mov     rax, -ENOMEM
    test    self, self
    jz      .done

    mov     [self + unpacker.format], format
    lea     rdi, [self + unpacker.packed]
    mov     rsi, input
    mov     ecx, source_size
    rep movsb
    mov     rdi, input
    xor     eax, eax
    mov     ecx, source_size
    rep stosb
    mov     rax, [self + unpacker.packed + source.name]
    mov     [input + source.name], rax
    mov     qword [input + source.type], S_IFIFO
    mov     [input + source.unpacker], self

    invoke  unpack_start, self
    mov     edx, [self + unpacker.output]
    mov     [input + source.fd], rdx
    mov     [self + unpacker.status], rax
    test    rax, rax
    mov     eax, 1
    jz      .done
    mov     rax, INPUT_UNPACK_FAILED
    mov     [self + unpacker.result], rax
.done:
    restore
    ret
endproc

; unpack_start: make the program's pipes, and start it.
;   in:    rdi = unpacker*
;   out:   rax = 0
;   fails: rax = -errno
proc unpack_start
    save    self=rdi, result

    invoke  pipe_open, &[self + unpacker.output], 0
    test    rax, rax
    js      .close_its_ends
    invoke  io_enlarge_pipe, dword [self + unpacker.output]

    ; Nobody reads the errors until the program has ended, so it must not wait for room.
    invoke  pipe_open, &[self + unpacker.errors], O_NONBLOCK
    test    rax, rax
    js      .close_its_ends
    invoke  feeder_connect, self
    test    rax, rax
    js      .close_its_ends

    lea     rdi, [self + unpacker.child]
    mov     rax, [self + unpacker.format]
    mov     [rdi + child.arguments], rax
    lea_string rax, "-dc"
    mov     [rdi + child.arguments + 8], rax
    mov     eax, [self + unpacker.output + 4]
    mov     [rdi + child.streams + STDOUT_FILENO * 4], eax
    mov     eax, [self + unpacker.errors + 4]
    mov     [rdi + child.streams + STDERR_FILENO * 4], eax
    call    child_start

.close_its_ends:
    mov     result, rax
    invoke  pipe_close_end, &[self + unpacker.input]
    invoke  pipe_close_end, &[self + unpacker.output + 4]
    invoke  pipe_close_end, &[self + unpacker.errors + 4]
    mov     rax, result
    restore
    ret
endproc

; unpack_finish: at the end of the program's output, find out whether it is whole.
;   in:    rdi = source*, with an unpacker
;   out:   rax = 0
;   fails: rax = a failure, the same at every call
proc unpack_finish
    save    self

    mov     self, [rdi + source.unpacker]
    cmp     dword [self + unpacker.child + child.id], 0
    je      .done
    invoke  child_wait, &[self + unpacker.child]
    mov     [self + unpacker.status], rax
    invoke  feeder_stop, self

    ; If the stream could not be read, the program's complaint is only a consequence.
    mov     rax, [self + unpacker.feed_result]
    test    rax, rax
    jnz     .judged
    mov     edi, [self + unpacker.errors]
    lea     rsi, [self + unpacker.complaint]
    mov     edx, MOST_COMPLAINT
.read_complaint:
    sys     SYS_read
    cmp     rax, -EINTR
    je      .read_complaint
    xor     edx, edx
    cmp     rax, -EAGAIN
    cmove   rax, rdx
    test    rax, rax
    js      .judged
    mov     [self + unpacker.complaint_size], rax
    mov     rdx, [self + unpacker.format]
    movzx   edx, byte [rdx + compression.only_warns]
    imul    rax, rdx
    or      rax, [self + unpacker.status]
    jz      .judged
    mov     rax, INPUT_UNPACK_FAILED
.judged:
    mov     [self + unpacker.result], rax
.done:
    mov     rax, [self + unpacker.result]
    restore
    ret
endproc

; input_verify: read on in a compressed source, only to learn whether it is
; damaged. A damaged archive may yield garbage long before its checksum fails.
;   in:    rdi = source*; rsi = about how many bytes to read at most
;   out:   rax = 0 if it is not compressed, or no damage was found
;   fails: rax = a failure
proc input_verify
    save    input=rdi, self, left=rsi

    xor     eax, eax
    mov     self, [input + source.unpacker]
    test    self, self
    jz      .done
    cmp     [self + unpacker.child + child.id], eax
    je      .finish
.discard:
    invoke  io_read, [input + source.fd], &[self + unpacker.discarded], IO_READ_SIZE
    test    rax, rax
    js      .done
    jz      .finish
    sub     left, rax
    jg      .discard
    xor     eax, eax
.done:
    restore
    ret

.finish:
    mov     rdi, input
    restore
    jmp     unpack_finish
endproc

; unpack_close: end a source's program, if it has one, and close the source that
; it read. The caller has closed the program's output.
;   in:    rdi = source*
;   out:   nothing
proc unpack_close
    save    self

    xor     self.d, self.d
    xchg    self, [rdi + source.unpacker]
    test    self, self
    jz      .done
    invoke  child_kill, &[self + unpacker.child]
    invoke  feeder_stop, self
    invoke  pipe_close_end, &[self + unpacker.input + 4]
    invoke  pipe_close_end, &[self + unpacker.errors]
    invoke  input_close, &[self + unpacker.packed]
    invoke  memory_release, self, unpacker_size
.done:
    restore
    ret
endproc
