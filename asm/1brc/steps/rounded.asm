; Noting whether arithmetic has rounded any value that a subject counts, or has made one 0 by that.

%include "include/macros.inc"
%include "1brc/steps/block.inc"

VECTOR equ 16

define_step rounded

; rounded_run: see the marks of a column of results. Only wide ones have any.
;   in:    as a step
proc rounded_run
    alias   self,   rdi
    alias   number, rsi
    alias   column, rdx
    alias   marks,  xmm0
    mov     number, [rsi + step.input]
    cells_of column, number
    cmp     qword [column + cells.is_wide], 0
    je      .done
    mov     rcx, [self + worker.rows]
    pxor    marks, marks
    movdqu  [column + CELL_DECIMALS + rcx], marks
    xor     eax, eax
.next_vector:
    por     marks, [column + CELL_DECIMALS + rax]
    add     eax, VECTOR
    cmp     rax, rcx
    jb      .next_vector

    ; NUMBER_TINY is the highest bit, and NUMBER_ROUNDED has the next.
    %macro see_highest 1
        pmovmskb eax, marks
        test    eax, eax
        jz      %%done
        has_seen number, %1
        jnz     %%done
        see     number, %1
    %%done:
    %endmacro
    see_highest SEEN_TINY
    paddb   marks, marks
    see_highest SEEN_ROUNDED
.done:
    ret
endproc
