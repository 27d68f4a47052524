; Writing to a file on ext4: allocate its blocks ahead of the writes.
;
; With delayed allocation, ext4 accounts for each block separately as it is written.
; One fallocate for several steps avoids that work. It does not change the file's
; size, so the file holds only the stream, whenever the process ends. Up to
; RESERVE_SIZE bytes of unwritten blocks then stay allocated past its end.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/process.inc"
%include "yes/reserve.inc"
%include "yes/step.inc"

RESERVE_STEPS equ 4
RESERVE_SIZE  equ RESERVE_STEPS * STEP_SIZE

; reserve_write_forever: write steps into blocks allocated ahead.
;   in:    nothing
;   out:   returns when a call is refused, or the file size limit is near
proc reserve_write_forever
    save    steps_left, offset

    mov     steps_left.d, 1
.next_step:
    call    step_finish
    mov     offset, rax
    test    rax, rax
    js      .done
    dec     steps_left
    jnz     .next_step

    ; ext4 would allocate past the file size limit, where no write can follow.
    invoke  process_limit, RLIMIT_FSIZE, 0
    lea     rcx, [offset + RESERVE_SIZE]
    cmp     rcx, rax
    ja      .done
    mov     steps_left.d, RESERVE_STEPS
    sys     SYS_fallocate, STDOUT_FILENO, FALLOC_FL_KEEP_SIZE, offset, RESERVE_SIZE
    test    rax, rax
    jz      .next_step
.done:
    restore
    ret
endproc
