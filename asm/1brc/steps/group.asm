; Finding the entry of each row's key, and counting the row there.

%include "include/macros.inc"
%include "1brc/steps/block.inc"

define_step group

; group_run: fill in the entries of worker.keys.
;   in:    as a step
;   fails: with a message, without memory
proc group_run
    save    self=rdi
    call    group_match_widths
    invoke  keys_join, self
    mov     qword [self + worker.keys + key_batch.weight], 1
    pass    &[self + worker.groups], &[self + worker.keys]
    restore
    jmp     cache_find
endproc

; group_match_widths: if the cache or any subject is wide, make them all so.
;   in:    rdi = worker*
;   fails: with a message, without memory
proc group_match_widths
    alias   column, rsi
    save    self=rdi, subject
.again:
    mov     subject, [the_plan + plan.number_count]
.next_subject:
    dec     subject
    js      .done
    element rax, subjects, term, subject
    cells_of column, [rax + term.column]
    mov     rax, [self + worker.groups + map.shape]
    cmp     qword [rax + shape.value_size], NARROW_SIZE
    setne   al
    cmp     al, [column + cells.is_wide]
    je      .next_subject
    ja      .widen_values
    invoke  cache_widen, &[self + worker.groups]
    jmp     .again
.done:
    restore
    ret

.widen_values:
    invoke  cells_widen, column, [self + worker.rows]
    jmp     .next_subject
endproc
