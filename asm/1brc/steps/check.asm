; Rejecting the rows whose cell of a column is no value.

%include "include/macros.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/pending.inc"

define_step check

; check_run: reject and flag each row whose cell has a problem, unless it is flagged already.
;   in:    as a step, whose argument is a problem that is allowed, or 0
proc check_run
    save    self=rdi, pick, column, allowed, index
    cells_of column, [rsi + step.input]
    cmp     qword [column + cells.has_problems], 0
    je      .done
    culprit_of pick, [rsi + step.input]
    mov     allowed, [rsi + step.arguments]
    mov     index, [self + worker.rows]
.next_row:
    dec     index
    js      .done
    movzx   edx, byte [column + cells.problems + index]
    test    edx, edx
    jz      .next_row
    cmp     edx, allowed.d
    je      .next_row
    cmp     byte [self + worker.dropped + index], 0
    jne     .next_row
    dec     byte [self + worker.dropped + index]
    mov     qword [self + worker.has_dropped], 1
    invoke  pending_reject, self, [self + worker.row_starts + index * 8], rdx, pick.d
    jmp     .next_row
.done:
    restore
    ret
endproc
