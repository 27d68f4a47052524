; A view: some bytes of a regular file, padded, by the run's input method. A
; mapped file is its own view; otherwise the bytes are read into the worker's buffer.

%include "include/macros.inc"
%include "input/run.inc"

; file_view: make the bytes between two offsets readable, until the worker's next view.
;   in:    rdi = reader*; rsi, rdx = the offsets, the second larger and within the size
;   out:   rax, rdx = start and end of the bytes
;   fails: rax = a failure
proc file_view
    alias   self,   rbx
    alias   offset, rbp
    alias   left,   r12
    alias   bytes,  r13

    mov     rax, [rdi + reader.run]
    mov     rax, [rax + run.mapping]
    test    rax, rax
    jz      .copy
    add     rdx, rax
    add     rax, rsi
    ret

.copy:
    save    self=rdi, offset=rsi, left=rdx, bytes
    sub     left, offset
    lea     bytes, [self + reader.buffer]
    mov     rax, [bytes + buffer.end]
    mov     [bytes + buffer.start], rax
    invoke  buffer_place, bytes, left, offset
    test    rax, rax
    js      .done

.read:
    invoke  view_read, self, [bytes + buffer.end], left, offset
    test    rax, rax
    js      .done
    jz      .shrank
    add     [bytes + buffer.end], rax
    add     offset, rax
    sub     left, rax
    jnz     .read
    mov     rax, [bytes + buffer.start]
    mov     rdx, [bytes + buffer.end]
.done:
    restore
    ret

.shrank:
    mov     rax, INPUT_SHRANK
    jmp     .done
endproc

; view_read: read at an offset, by pread or through the worker's ring.
;   in:    rdi = reader*; rsi = destination; rdx = its size; rcx = the offset
;   out:   rax = bytes read, 0 at the end of the file
;   fails: rax = a failure
proc view_read
    alias   fd, r8

    mov     rax, [rdi + reader.run]
    mov     fd, [rax + run.source]
    mov     fd, [fd + source.fd]
    cmp     qword [rax + run.method], METHOD_URING
    je      .by_ring
.by_call:
    mov     rdi, fd
    mov     r10, rcx
.again:
    sys     SYS_pread64
    cmp     rax, -EINTR
    je      .again
    ret

    ; A ring may refuse to wait for the disk on a non-blocking descriptor; pread always waits.
.by_ring:
    save    rsi, rdx, rcx, fd
    add     rdi, reader.ring
    call    uring_read
    restore
    cmp     rax, -EAGAIN
    je      .by_call
    cmp     rax, -EINTR
    je      .by_call
    ret
endproc
