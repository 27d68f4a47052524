; Writing in steps that each end at a multiple of 2 MiB in the file.
;
; The kernel clears a new page before a write that fills only part of it. A write
; that covers a whole huge page spares it that, and lets a disk's cache use its
; largest folios. Equal offsets within the page also keep the copy off a slow
; path of AMD's `rep movsb`.

%include "include/macros.inc"
%include "include/linux.inc"
%include "yes/step.inc"
%include "yes/stream.inc"

; step_pour: write step after step.
;   in:    nothing
;   out:   returns only when writev is refused
proc step_pour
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
    alias   goal, rbx
    save    goal

    ; The offset is asked for each time: under >>, whoever else appends to the
    ; file or empties it moves it. An output that has none counts as at 0.
    mov     edi, STDOUT_FILENO
    xor     esi, esi
    mov     edx, SEEK_CUR
    sys     SYS_lseek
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
