; Writing to a file on a tmpfs that is mounted without huge pages: make them anyway.
;
; Allocating 512 small pages costs several times as much as filling them. So each
; step writes one small page, and has MADV_COLLAPSE (Linux 6.1) turn the 2 MiB
; that start there into a huge page, which the rest of the step fills.
;
; MADV_COLLAPSE takes an address, so the step's part of the file is mapped, though
; never accessed. The file still grows only by writes, and so holds only the stream
; whenever the process ends. Its last huge page may be left partly unused.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/io.inc"
%include "runtime/memory.inc"
%include "yes/collapse.inc"
%include "yes/step.inc"
%include "yes/stream.inc"

; A collapse can fail by chance, while a page is busy or no huge one is free.
; After this many failures in a row, the method gives up.
MOST_MISSES equ 4

; collapse_write_forever: write steps, each into a huge page.
;   in:    nothing
;   out:   returns only when a call is refused
proc collapse_write_forever
    save    fd, window

    ; A mapping needs a descriptor that can read, which a shell's > does not give.
    invoke  io_open, "/proc/self/fd/1"
    mov     fd, rax
    test    rax, rax
    js      .done

    ; This only reserves an aligned range of addresses, to map the file over.
    invoke  memory_try_huge, STEP_SIZE
    mov     window, rax
    test    rax, rax
    jz      .close
    invoke  collapse_steps, fd.d, window
    invoke  memory_release, window, STEP_SIZE
.close:
    invoke  io_close, fd.d
.done:
    restore
    ret
endproc

; collapse_steps: begin each step, collapse it, and finish it.
;   in:    edi = the file, readable; rsi = STEP_SIZE bytes of addresses, aligned
;   out:   returns only when a call is refused
proc collapse_steps
    save    fd=edi, window=rsi, offset, misses

.reset_misses:
    xor     misses.d, misses.d
.next_step:
    call    step_finish
    mov     offset, rax
    test    rax, rax
    js      .done
    invoke  stream_write, PAGE_SIZE
    test    rax, rax
    js      .done

    sys     SYS_mmap, window, STEP_SIZE, PROT_READ, MAP_SHARED | MAP_FIXED, fd.d, offset
    test    rax, rax
    js      .done
    sys     SYS_madvise, rdi, rsi, MADV_COLLAPSE
    test    rax, rax
    jz      .reset_misses
    inc     misses
    cmp     misses, MOST_MISSES
    jb      .next_step
.done:
    restore
    ret
endproc
