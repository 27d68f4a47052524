; --io=splice: reading a pipe through a second, private pipe, the relay.
;
; A pipe has one lock, which read holds while it copies, so writer and reader take
; turns. splice moves only references to pages into the relay, and the copy out of
; the relay then runs while the writer refills the first pipe. Both are enlarged.
;
; This is not the default, because a writer can lend its own pages with vmsplice,
; and reuse them once it has written a further pipeful. A reader that enlarges the
; pipe, or holds pages in a relay, then reads the wrong bytes, and cannot tell.

%include "include/macros.inc"
%include "input/program.inc"
%include "input/settings.inc"
%include "input/source.inc"
%include "runtime/io.inc"

RELAY_OUT equ source.relay
RELAY_IN  equ source.relay + 4

; relay_read: read a source's descriptor, through a relay if it is a pipe and
; --io=splice asks for that. If the kernel refuses any step, it is read directly.
;   in:    rdi = source*; rsi = destination; rdx = its size, at least 1
;   out:   rax = bytes read, 0 at the end of the input
;   fails: rax = -errno
proc relay_read
    save    self=rdi, destination=rsi, room=rdx

    cmp     byte [settings_splice], 0
    jne     .by_splice
.directly:
    pass    [self + source.fd], destination, room
    restore
    jmp     io_read

.by_splice:
    cmp     qword [self + source.relayed], 0
    jne     .from_relay
    call    relay_open
    mov     edx, [self + RELAY_IN]
    test    edx, edx
    jz      .directly
    sys     SYS_splice, [self + source.fd], 0, rdx, 0, INT_MAX, 0
    test    rax, rax
    jle     .directly                   ; read tells the end from a failure
    mov     [self + source.relayed], rax
.from_relay:
    invoke  io_read, dword [self + RELAY_OUT], destination, room
    test    rax, rax
    js      .done
    sub     [self + source.relayed], rax
.done:
    restore
    ret
endproc

; relay_open: if a source is a pipe, enlarge it and give it a relay, as far as the
; kernel allows. Only the first call for a source tries.
;   in:    rdi = source*
;   out:   nothing
proc relay_open
    save    self=rdi

    cmp     qword [self + source.type], S_IFIFO
    jne     .done
    bts     dword [self + source.tried_relay], 0
    jc      .done
    invoke  io_enlarge_pipe, [self + source.fd]
    sys     SYS_pipe, &[self + source.relay]
    test    rax, rax
    js      .done

    ; If the relay took the number of a closed standard stream, messages would go into it.
    cmp     dword [self + RELAY_OUT], STDERR_FILENO
    jbe     .unusable
    invoke  io_enlarge_pipe, dword [self + RELAY_IN]
    test    rax, rax
    js      .unusable
.done:
    restore
    ret

.unusable:
    mov     rdi, self
    restore
    jmp     relay_close
endproc

; relay_close: close a source's relay, if it has one.
;   in:    rdi = source*
;   out:   nothing
proc relay_close
    save    self=rdi

    invoke  pipe_close_end, &[self + RELAY_OUT]
    invoke  pipe_close_end, &[self + RELAY_IN]
    restore
    ret
endproc
