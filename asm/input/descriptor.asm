; Reading a source's descriptor in order.
;
; The end, or a failure, is final: a terminal would wait for more after it.
;
; A pipe has one lock, which read holds while it copies, so writer and reader
; take turns. Once a pipe has proved long it is therefore widened, and drained
; by splice into a private pipe, the relay. That moves only references to pages;
; the copy out of the relay then runs while the writer fills the first pipe.

%include "include/macros.inc"
%include "input/settings.inc"
%include "input/source.inc"
%include "runtime/io.inc"

; A user's pipes share a budget, so a short stream gets no wider pipe.
LONG_PIPE equ 256 * KIB
PIPE_SIZE equ MIB

; How soon a worker that waits for input notices another worker's stop.
PATIENCE_MILLISECONDS equ 100

RELAY_OUT equ source.relay
RELAY_IN  equ source.relay + 4

; descriptor_read: read what is there, waiting until there is something.
;   in:    rdi = source*; rsi = destination; rdx = its size, at least 1
;   out:   rax = bytes read, 0 at the end of the input
;   fails: rax = -errno
proc descriptor_read
    alias   self,        rbx
    alias   destination, rbp
    alias   room,        r12
    save    self, destination, room

    mov     self, rdi
    mov     destination, rsi
    mov     room, rdx
    mov     rax, [self + source.ending]
    test    rax, rax
    jnz     .over
    cmp     [self + source.relayed], rax
    jne     .from_relay

    call    descriptor_await
    test    rax, rax
    js      .ended
    cmp     dword [self + RELAY_IN], 0
    jne     .fill_relay
.directly:
    mov     rdi, [self + source.fd]
    mov     rsi, destination
    mov     rdx, room
    call    io_read
    test    rax, rax
    jle     .ended
    cmp     qword [self + source.type], S_IFIFO
    je      .watch_pipe
    cmp     rax, [self + source.whole_size]
    jne     .done
    cmp     rax, room
    setb    [self + source.ending]
.done:
    restore
    ret

.watch_pipe:
    mov     rdx, [self + source.piped]
    add     [self + source.piped], rax
    cmp     rdx, LONG_PIPE
    jae     .done
    cmp     qword [self + source.piped], LONG_PIPE
    jb      .done
    push    rax
    mov     rdi, self
    call    relay_open
    pop     rax
    jmp     .done

    ; When splice moves nothing, for whatever reason, read has the last word.
.fill_relay:
    mov     rdi, [self + source.fd]
    xor     esi, esi
    mov     edx, [self + RELAY_IN]
    xor     r10d, r10d
    mov     r8d, PIPE_SIZE
    xor     r9d, r9d
    sys     SYS_splice
    test    rax, rax
    jle     .directly
    mov     [self + source.relayed], rax
.from_relay:
    mov     edi, [self + RELAY_OUT]
    mov     rsi, destination
    mov     rdx, room
    call    io_read
    test    rax, rax
    jle     .ended
    sub     [self + source.relayed], rax
    jmp     .done

.ended:
    mov     edx, ENDED
    cmovz   rax, rdx
    mov     [self + source.ending], rax
.over:
    js      .done
    xor     eax, eax
    jmp     .done
endproc

; descriptor_await: on a shared source, wait until a read would not block. A
; blocked read would hold back another worker's error for as long as the writer
; stays silent.
;   in:    rdi = source*
;   out:   rax = 0, also if poll is refused
;   fails: rax = -ECANCELED if the source was halted meanwhile
proc descriptor_await
    alias   self, r8
    frame   pollfd_size

    mov     self, rdi
    cmp     byte [self + source.is_shared], 0
    je      .ready
    mov     rax, [self + source.fd]
    mov     [rsp + pollfd.fd], eax
    mov     word [rsp + pollfd.events], POLLIN
    mov     rdi, rsp
    mov     esi, 1
    mov     edx, PATIENCE_MILLISECONDS
.wait:
    sys     SYS_poll
    test    rax, rax
    jnz     .ready
    cmp     [self + source.halted], al
    je      .wait
    mov     rax, -ECANCELED
    restore
    ret

.ready:
    xor     eax, eax
    restore
    ret
endproc

; descriptor_close: close the relay, and the descriptor unless it is standard input.
;   in:    rdi = source*
;   out:   nothing
proc descriptor_close
    alias   self, rbx
    save    self

    mov     self, rdi
    call    relay_close
    mov     rdi, [self + source.fd]
    restore
    cmp     edi, STDIN_FILENO
    jne     io_close
    ret
endproc

; relay_open: widen a source's pipe and give it a relay, as far as that is allowed.
;   in:    rdi = source*
;   out:   nothing
proc relay_open
    alias   self, rbx
    save    self

    mov     self, rdi
    mov     rdi, [self + source.fd]
    call    pipe_widen
    cmp     byte [settings_method], METHOD_READ
    je      .done
    lea     rdi, [self + source.relay]
    sys     SYS_pipe
    test    rax, rax
    js      .done

    ; In the place of a closed standard stream, the relay would swallow messages.
    cmp     dword [self + RELAY_OUT], STDERR_FILENO
    jbe     .unfit
    mov     edi, [self + RELAY_IN]
    call    pipe_widen
    test    rax, rax
    js      .unfit
.done:
    restore
    ret

.unfit:
    mov     rdi, self
    restore
    jmp     relay_close
endproc

; relay_close: close a source's relay, if it has one.
;   in:    rdi = source*
;   out:   nothing
proc relay_close
    alias   ends, rbx
    save    ends

    xor     ends.d, ends.d
    xchg    ends, [rdi + source.relay]
    test    ends, ends
    jz      .done
    mov     edi, ends.d
    call    io_close
    shr     ends, 32
    mov     edi, ends.d
    call    io_close
.done:
    restore
    ret
endproc

; pipe_widen: make a pipe hold at least PIPE_SIZE bytes.
;   in:    edi = descriptor
;   out:   rax = its size
;   fails: rax = -errno
proc pipe_widen
    mov     esi, F_GETPIPE_SZ
    sys     SYS_fcntl
    cmp     rax, PIPE_SIZE
    jge     .done
    mov     esi, F_SETPIPE_SZ
    mov     edx, PIPE_SIZE
    sys     SYS_fcntl
.done:
    ret
endproc
