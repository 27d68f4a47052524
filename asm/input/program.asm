; Compressed input that is unpacked by its format's own program, such as `xz -dc`.
;
; The source reads the program's output, a pipe. The end of that pipe counts as the
; end of the input only if the program then reports success. What it writes to
; standard error goes into another pipe, to be quoted in our message.
;
;   file or feeder -> program -> output pipe -> source
;                        `-----> errors pipe -> reason.asm

%include "include/macros.inc"
%include "input/program.inc"

; program_open: make a source yield the output of its format's program.
;   in:    rdi = source*, whose unpacker is a zeroed program
;   out:   rax = 0
;   fails: rax = INPUT_UNPACK_FAILED
proc program_open
    save    input=rdi, self

    mov     self, [input + source.unpacker]
    lea     rax, [program_read]
    mov     [self + unpacker.read], rax
    lea     rax, [program_stop]
    mov     [self + unpacker.stop], rax
    invoke  program_start, self
    mov     edx, [self + program.output]
    mov     [input + source.fd], rdx
    mov     qword [input + source.type], S_IFIFO
    mov     [self + program.status], rax
    test    rax, rax
    jz      .done
    mov     rax, INPUT_UNPACK_FAILED
    mov     [self + program.result], rax
.done:
    restore
    ret
endproc

; program_start: make the program's pipes, and start it.
;   in:    rdi = program*
;   out:   rax = 0
;   fails: rax = -errno
proc program_start
    save    self=rdi, result

    invoke  pipe_open, &[self + program.output], 0
    test    rax, rax
    js      .close_its_ends
    invoke  io_enlarge_pipe, dword [self + program.output]

    ; Nobody reads the errors until the program has ended, so it must not wait for room.
    invoke  pipe_open, &[self + program.errors], O_NONBLOCK
    test    rax, rax
    js      .close_its_ends
    invoke  feeder_connect, self
    test    rax, rax
    js      .close_its_ends

    lea     rdi, [self + program.child]
    mov     rax, [self + unpacker.format]
    mov     [rdi + child.arguments], rax
    lea_string rdx, "-dc"
    mov     [rdi + child.arguments + 8], rdx
    add     rax, compression.option
    cmp     byte [rax], 0
    je      .connect
    mov     [rdi + child.arguments + 16], rax
.connect:
    mov     eax, [self + program.output + 4]
    mov     [rdi + child.streams + STDOUT_FILENO * 4], eax
    mov     eax, [self + program.errors + 4]
    mov     [rdi + child.streams + STDERR_FILENO * 4], eax
    call    child_start

.close_its_ends:
    mov     result, rax
    invoke  pipe_close_end, &[self + program.input]
    invoke  pipe_close_end, &[self + program.output + 4]
    invoke  pipe_close_end, &[self + program.errors + 4]
    mov     rax, result
    restore
    ret
endproc

; program_read: read the program's output, and at its end find out whether it is whole.
;   in:    as source_read
;   out:   as source_read
proc program_read
    save    self

    mov     self, [rdi + source.unpacker]
    mov     rax, [self + program.result]
    cmp     dword [self + program.child + child.id], 0
    je      .done
    call    descriptor_read
    test    rax, rax
    jnz     .done
    invoke  program_judge, self
    mov     [self + program.result], rax
.done:
    restore
    ret
endproc

; program_judge: wait for the program, and find out whether it has succeeded.
;   in:    rdi = program*
;   out:   rax = 0
;   fails: rax = a failure
proc program_judge
    save    self=rdi

    invoke  child_wait, &[self + program.child]
    mov     [self + program.status], rax
    invoke  feeder_stop, self

    ; If the stream could not be read, the program's complaint is only a consequence.
    mov     rax, [self + program.feed_result]
    test    rax, rax
    jnz     .judged
    mov     edi, [self + program.errors]
    lea     rsi, [self + program.complaint]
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
    mov     [self + program.complaint_size], rax
    mov     rdx, [self + unpacker.format]
    movzx   edx, byte [rdx + compression.traits]
    and     edx, ONLY_WARNS
    imul    rax, rdx
    or      rax, [self + program.status]
    mov     rax, INPUT_UNPACK_FAILED
    cmovz   rax, [self + program.flaw]
.judged:
    restore
    ret
endproc

; program_stop: end the program and the feeder. The caller has closed the program's output.
;   in:    rdi = program*
;   out:   nothing
proc program_stop
    save    self=rdi

    invoke  child_kill, &[self + program.child]
    invoke  feeder_stop, self
    invoke  pipe_close_end, &[self + program.input + 4]
    invoke  pipe_close_end, &[self + program.errors]
    restore
    ret
endproc
