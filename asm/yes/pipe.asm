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
    lea     rdi, [pipe_load_by_socket]
    call    pipe_run
    lea     rdi, [pipe_load_by_write]
    jmp     pipe_run
endproc

; pipe_enlarge_output: enlarge the output pipe, and allow naps if that succeeds.
;   in:    nothing
;   out:   nothing
proc pipe_enlarge_output
    mov     edi, STDOUT_FILENO
    call    io_enlarge_pipe
    test    rax, rax
    js      .done

    ; The reader would empty a smaller pipe during a nap, and have to wait.
    call    nap_allow
.done:
    ret
endproc

; pipe_run: open the private pipes, fill the pattern, and repeat it.
;   in:    rdi = the routine that loads the stage
;   out:   returns only when a call fails, with the private pipes closed
proc pipe_run
    alias   load,      rbx
    alias   unit_size, rbp
    save    load, unit_size

    mov     load, rdi
    call    pipe_choose_unit
    mov     unit_size, rax
    lea     rdi, [pipe_pattern]
    mov     rsi, unit_size
    call    pipe_open
    test    rax, rax
    js      .done
    lea     rdi, [pipe_stage]
    mov     rsi, unit_size
    call    pipe_open
    test    rax, rax
    js      .close_pattern

    mov     rdi, unit_size
    call    load
    cmp     rax, unit_size
    jne     .close_stage
    mov     rdi, unit_size
    call    pipe_fill_pattern
    mov     rdi, unit_size
    mov     rsi, rax
    call    pipe_circulate

.close_stage:
    lea     rdi, [pipe_stage]
    call    pipe_close
.close_pattern:
    lea     rdi, [pipe_pattern]
    call    pipe_close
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

    mov     size, rsi
    mov     esi, O_NONBLOCK
    sys     SYS_pipe2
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
    alias   pair, rbx
    save    pair

    mov     pair, rdi
    mov     edi, [pair + ends.read]
    call    io_close
    mov     edi, [pair + ends.write]
    restore
    jmp     io_close
endproc

; pipe_load_by_socket: put the next bytes of the stream on the stage, in large slots.
;   in:    rdi = how many
;   out:   rax = how many are there; fewer if a call failed
proc pipe_load_by_socket
    alias   size,   rbx
    alias   loaded, rbp
    alias   sent,   r8
    save    size, loaded

    mov     size, rdi
    xor     loaded.d, loaded.d
    mov     edi, AF_UNIX
    mov     esi, SOCK_STREAM | SOCK_NONBLOCK
    xor     edx, edx
    lea     r10, [pipe_socket]
    sys     SYS_socketpair
    test    rax, rax
    js      .done

.next_slot:
    mov     rax, size
    sub     rax, loaded
    jz      .close
    mov     esi, SLOT_SIZE
    cmp     rax, rsi
    cmovb   rsi, rax
    mov     edi, [pipe_socket + ends.write]
    mov     rdx, loaded
    call    stream_copy
    test    rax, rax
    jle     .close

    mov     edi, [pipe_socket + ends.read]
    xor     esi, esi
    mov     edx, [pipe_stage + ends.write]
    xor     r10d, r10d
    mov     sent, rax
    xor     r9d, r9d
    sys     SYS_splice
    cmp     rax, sent
    jne     .close
    add     loaded, sent
    jmp     .next_slot

.close:
    lea     rdi, [pipe_socket]
    call    pipe_close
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
    mov     edi, [pipe_stage + ends.write]
    xor     edx, edx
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
    alias   pattern_size, rbx
    save    pattern_size

    mov     pattern_size, rsi
.next_round:
    call    pipe_drain_stage
    test    rax, rax
    jnz     .done
    mov     edi, [pipe_pattern + ends.read]
    mov     esi, [pipe_stage + ends.write]
    mov     rdx, pattern_size
    xor     r10d, r10d
    sys     SYS_tee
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
    alias   left,   rbx
    alias   napped, rbp
    save    left, napped

    mov     left, rdi
    xor     napped.d, napped.d
.splice:
    mov     edi, [pipe_stage + ends.read]
    xor     esi, esi
    mov     edx, STDOUT_FILENO
    xor     r10d, r10d
    mov     r8, left
    xor     r9d, r9d
    sys     SYS_splice
    test    rax, rax
    jle     .failed
    sub     left, rax
    mov     rdi, rax
    call    stream_advance
    test    left, left
    jnz     .output_full
.done:
    mov     rax, left
    restore
    ret

.output_full:
    mov     edi, napped.d
    call    nap_take
    mov     napped.d, 1
    jmp     .splice

.failed:
    jz      .done
    mov     edi, STDOUT_FILENO
    mov     esi, POLLOUT
    mov     rdx, rax
    call    io_retry
    test    rax, rax
    jz      .splice
    jmp     .done
endproc
