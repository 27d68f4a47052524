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
    cmp     qword [the_plan + plan.key_count], 1
    jne     .each_row
    cells_of rax, [the_plan + plan.keys + term.column]
    cmp     qword [rax + cells.is_uniform], 0
    jne     .one_key
.each_row:
    invoke  keys_join, self
    mov     qword [self + worker.keys + key_batch.weight], 1
    pass    &[self + worker.groups], &[self + worker.keys]
    restore
    jmp     cache_find

.one_key:
    pass    self
    restore
    jmp     group_find_once
endproc

; group_find_once: look up the one key that all rows have, as those of a sorted log's bucket mostly do.
;   in:    rdi = worker*
;   fails: with a message, without memory
proc group_find_once
    save    self=rdi, rows
    mov     rows, [self + worker.rows]
    mov     qword [self + worker.rows], 1
    call    keys_join
    mov     [self + worker.rows], rows
    mov     [self + worker.keys + key_batch.weight], rows
    invoke  cache_find, &[self + worker.groups], &[self + worker.keys]
    cmp     qword [the_plan + plan.subject_count], 0
    je      .done
    lea     rdi, [self + worker.keys + key_batch.entries]
    mov     rax, [rdi]
    mov     rcx, rows
    rep     stosq
.done:
    restore
    ret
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
