; Writing in steps that each end at a multiple of 2 MiB in the file.
;
; The kernel zeroes a new page before a write that fills only part of it. A write
; that covers a whole huge page avoids that, and lets the page cache of a disk use
; its largest folios (runs of pages that it manages as one). Source and destination
; also have the same offset in their pages, which avoids a slow case of `rep movsb`
; on AMD processors.

%include "include/macros.inc"
%include "include/linux.inc"
%include "yes/step.inc"
%include "yes/stream.inc"

; step_write_forever: write one step after another.
;   in:    nothing
;   out:   returns only when writev is refused
proc step_write_forever
.next_step:
    call    step_finish
    test    rax, rax
    jns     .next_step
    ret
endproc

; step_finish: write up to the next multiple of STEP_SIZE in the file.
;   in:    nothing
;   out:   rax = that offset
;   fails: as stream_write
proc step_finish
    save    goal

    ; Ask for the offset each time: under >>, it moves when another process appends
    ; to the file or truncates it. An output that cannot seek counts as at offset 0.
    sys     SYS_lseek, STDOUT_FILENO, 0, SEEK_CUR
    test    rax, rax
    cmovs   rax, rsi

    lea     goal, [rax + STEP_SIZE]
    and     goal, -STEP_SIZE
    mov     rdi, goal
    sub     rdi, rax
    call    stream_write
    test    rax, rax
    cmovz   rax, goal
    restore
    ret
endproc
