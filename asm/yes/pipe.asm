; Writing to a pipe: pass references to pages, and copy nothing.
;
; A pipe is a ring of slots, each a reference to some bytes in the kernel. tee
; duplicates references and splice moves them. So a private pipe, the pattern,
; is filled once with whole lines, and duplicated for ever through a second, the stage:
;
;   pattern --tee--> stage --splice--> standard output
;
; The stage is needed because tee always starts at the front of its source, and so
; cannot resume a transfer that a full output cut short; splice can. The pages are
; never written again, so a reader may splice them on and keep them for any time.
;
; The cost is per slot. A write to a pipe makes slots of 4 KiB, but 32 KiB spliced
; out of a Unix socket arrive as one, so the pattern is loaded through a socket
; pair. Only speed depends on that, since every byte count comes from the kernel.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/io.inc"
%include "yes/nap.inc"
%include "yes/pipe.inc"
%include "yes/stream.inc"

SLOT_SIZE  equ 32 * KIB
SLOT_SLACK equ 256          ; a write that much shorter still makes a single slot

; A new pipe's size, and the largest that any user may set. Both count 4 KiB per slot.
USUAL_PIPE_SIZE equ 64 * KIB
LARGE_PIPE_SIZE equ 1 * MIB

struc ends
    .read:  resd 1
    .write: resd 1
endstruc

; All three are non-blocking, so that a full one fails and cannot hang the process.
variable pipe_pattern, ends_size
variable pipe_stage, ends_size
variable pipe_socket, ends_size

; pipe_write_forever: send the stream by reference: in large slots, or else in small ones.
;   in:    nothing
;   out:   returns only when a call is refused or the output fails; a plain write
;          then reports the error, if it lasts
proc pipe_write_forever
    call    pipe_enlarge_output
    invoke  pipe_run, &[pipe_load_by_socket]
    lea     rdi, [pipe_load_by_write]
    jmp     pipe_run
endproc

; pipe_enlarge_output: enlarge the output pipe, and allow naps if that succeeds.
;   in:    nothing
;   out:   nothing
proc pipe_enlarge_output
    invoke  io_enlarge_pipe, STDOUT_FILENO
    test    rax, rax
    ; The reader would empty a smaller pipe during a nap, and have to wait.
    jns     nap_allow
    ret
endproc

; pipe_run: open the private pipes, fill the pattern, and repeat it.
;   in:    rdi = the routine that loads the stage
;   out:   returns only when a call fails, with the private pipes closed
proc pipe_run
    save    load=rdi, unit_size

    call    pipe_choose_unit
    mov     unit_size, rax
    invoke  pipe_open, &[pipe_pattern], unit_size
    test    rax, rax
    js      .done
    invoke  pipe_open, &[pipe_stage], unit_size
    test    rax, rax
    js      .close_pattern

    invoke  load, unit_size
    cmp     rax, unit_size
    jne     .close_stage
    invoke  pipe_fill_pattern, unit_size
    invoke  pipe_circulate, unit_size, rax

.close_stage:
    invoke  pipe_close, &[pipe_stage]
.close_pattern:
    invoke  pipe_close, &[pipe_pattern]
.done:
    restore
    ret
endproc

; pipe_choose_unit: choose the size of the unit, the bytes that are really copied into
; the kernel. The pattern consists of references to them.
;   in:    nothing
;   out:   rax = the size of as many lines as fit in a slot; of one line more if they
;          would leave over SLOT_SLACK bytes of it unused
proc pipe_choose_unit
    alias   unused, rdx

    mov     eax, SLOT_SIZE
    xor     edx, edx
    div     qword [stream_line_size]
    mov     eax, SLOT_SIZE
    sub     rax, unused
    cmp     unused, SLOT_SLACK
    jbe     .done
    add     rax, [stream_line_size]
.done:
    ret
endproc

; pipe_open: make a private pipe, with room for a unit if the kernel allows.
;   in:    rdi = ends*; rsi = the unit's size
;   out:   rax = 0
;   fails: rax = -errno
proc pipe_open
    alias   size, rdx

    sys     SYS_pipe2, rdi, O_NONBLOCK, rsi
    test    rax, rax
    js      .done

    ; Keep the usual size if the unit fits, since smaller splices hold the output's
    ; lock for less time. If enlarging fails, loading the unit fails later.
    cmp     size, USUAL_PIPE_SIZE
    jbe     .done
    mov     edi, [rdi + ends.write]
    mov     esi, F_SETPIPE_SZ
    mov     eax, LARGE_PIPE_SIZE
    cmp     size, rax
    cmova   size, rax
    sys     SYS_fcntl
    xor     eax, eax
.done:
    ret
endproc

; pipe_close: close both ends of a pipe or a socket pair.
;   in:    rdi = ends*
;   out:   nothing
proc pipe_close
    save    pair=rdi

    invoke  io_close, dword [pair + ends.read]
    mov     edi, [pair + ends.write]
    restore
    jmp     io_close
endproc

; pipe_load_by_socket: put the next bytes of the stream on the stage, in large slots.
;   in:    rdi = how many
;   out:   rax = how many are there; fewer if a call failed
proc pipe_load_by_socket
    alias   sent, r8
    save    size=rdi, loaded

    xor     loaded.d, loaded.d
    sys     SYS_socketpair, AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, &[pipe_socket]
    test    rax, rax
    js      .done

.next_slot:
    mov     rax, size
    sub     rax, loaded
    jz      .close
    mov     esi, SLOT_SIZE
    cmp     rax, rsi
    cmovb   rsi, rax
    invoke  stream_copy, dword [pipe_socket + ends.write], rsi, loaded
    test    rax, rax
    jle     .close

    sys     SYS_splice, dword [pipe_socket + ends.read], 0, dword [pipe_stage + ends.write], 0, \
            rax, 0
    cmp     rax, sent
    jne     .close
    add     loaded, sent
    jmp     .next_slot

.close:
    invoke  pipe_close, &[pipe_socket]
.done:
    mov     rax, loaded
    restore
    ret
endproc

; pipe_load_by_write: put the next bytes of the stream on the stage, in small slots.
;   in:    rdi = how many
;   out:   rax = how many are there
;   fails: rax = -errno
proc pipe_load_by_write
    mov     esi, LARGE_PIPE_SIZE
    cmp     rdi, rsi
    cmovb   rsi, rdi
    pass    dword [pipe_stage + ends.write], rsi, 0
    jmp     stream_copy
endproc

; pipe_fill_pattern: fill the pattern with references to the unit on the stage.
;   in:    rdi = the unit's size
;   out:   rax = bytes of the whole units in the pattern; part of one may follow
proc pipe_fill_pattern
    alias   unit_size, rdx
    alias   total,     r8

    mov     unit_size, rdi
    mov     edi, [pipe_stage + ends.read]
    mov     esi, [pipe_pattern + ends.write]
    xor     r10d, r10d
    xor     total.d, total.d
.next_unit:
    sys     SYS_tee
    cmp     rax, unit_size
    jne     .full
    add     total, unit_size
    jmp     .next_unit
.full:
    mov     rax, total
    ret
endproc

; pipe_circulate: empty the stage into the output, and refill it from the pattern.
;   in:    rdi = bytes on the stage; rsi = bytes of the pattern; both whole lines
;   out:   returns only when a call fails
proc pipe_circulate
    save    pattern_size=rsi

.next_round:
    call    pipe_drain_stage
    test    rax, rax
    jnz     .done
    sys     SYS_tee, dword [pipe_pattern + ends.read], dword [pipe_stage + ends.write], \
            pattern_size, 0
    mov     rdi, rax
    test    rax, rax
    jz      .done
    cmp     rax, pattern_size
    je      .next_round
.done:
    restore
    ret
endproc

; pipe_drain_stage: move what is on the stage to standard output.
;   in:    rdi = its size, above 0
;   out:   rax = 0
;   fails: rax is not 0
proc pipe_drain_stage
    save    left=rdi, napped

    xor     napped.d, napped.d
.splice:
    sys     SYS_splice, dword [pipe_stage + ends.read], 0, STDOUT_FILENO, 0, left, 0
    test    rax, rax
    jle     .failed
    sub     left, rax
    invoke  stream_advance, rax
    test    left, left
    jnz     .output_full
.done:
    mov     rax, left
    restore
    ret

.output_full:
    invoke  nap_take, napped.d
    mov     napped.d, 1
    jmp     .splice

.failed:
    jz      .done
    invoke  io_retry, STDOUT_FILENO, POLLOUT, rax
    test    rax, rax
    jz      .splice
    jmp     .done
endproc
