; Writing to a file on ext4: allocate its blocks ahead of the writes.
;
; With delayed allocation, ext4 accounts for each block separately as it is written.
; One fallocate for several steps avoids that work. It does not change the file's
; size, so the file holds only the stream, whenever the process ends. Up to
; RESERVE_SIZE bytes of unwritten blocks then stay allocated past its end.

%include "include/macros.inc"
%include "include/linux.inc"
%include "yes/reserve.inc"
%include "yes/step.inc"

RESERVE_STEPS equ 4
RESERVE_SIZE  equ RESERVE_STEPS * STEP_SIZE

; reserve_write_forever: write steps into blocks allocated ahead.
;   in:    nothing
;   out:   returns when a call is refused, or the file size limit is near
proc reserve_write_forever
    save    steps_left

    mov     steps_left.d, 1
.next_step:
    call    step_finish
    test    rax, rax
    js      .done
    dec     steps_left
    jnz     .next_step

    mov     steps_left.d, RESERVE_STEPS
    invoke  reserve_blocks, rax
    test    rax, rax
    jz      .next_step
.done:
    restore
    ret
endproc

; reserve_blocks: allocate RESERVE_SIZE bytes of the file.
;   in:    rdi = their offset
;   out:   rax = 0
;   fails: rax = -errno
proc reserve_blocks
    alias   offset, rdx
    frame   rlimit_size

    ; ext4 would allocate past the file size limit, where no write can follow.
    mov     offset, rdi
    sys     SYS_getrlimit, RLIMIT_FSIZE, rsp
    test    rax, rax
    js      .done
    mov     rax, -EFBIG
    lea     rcx, [offset + RESERVE_SIZE]
    cmp     rcx, [rsp + rlimit.rlim_cur]
    ja      .done

    sys     SYS_fallocate, STDOUT_FILENO, FALLOC_FL_KEEP_SIZE, rdx, RESERVE_SIZE
.done:
    restore
    ret
endproc
