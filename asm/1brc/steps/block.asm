; Running a block: the way from the fields of its rows to the entries of their keys.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "input/input.inc"
%include "1brc/steps/block.inc"

; block_run: count the rows of a worker's block, and empty it.
;   in:    rdi = worker*
;   fails: with a message, without memory
proc block_run
    save    self=rdi

    cmp     qword [self + worker.rows], 0
    je      .done
    call    parts_cut
    invoke  filter_rows, self
    cmp     qword [self + worker.rows], 0
    je      .done
    invoke  values_take, self
    cmp     qword [self + worker.rows], 0
    je      .done
    invoke  keys_join, self
    invoke  cache_find, &[self + worker.groups], &[self + worker.keys]
    invoke  update_entries, self

    cmp     byte [the_plan + plan.strict], 0
    jne     .strict
    invoke  cache_trim, &[self + worker.groups]
.done:
    mov     qword [self + worker.rows], 0
    lea     rdi, [self + worker.scratch]
    restore
    jmp     arena_rewind

.strict:
    cmp     qword [self + worker.groups + map.count], STRICT_MAX_NAMES
    jbe     .done
    invoke  block_count_names, self
    jmp     .done
endproc

; block_count_names: under --strict, add a worker's new names to the table, and end
; the run if they are too many. That is done in the order of the chunks, so that it
; does not depend on the threads whether this message comes first, or a bad row.
;   in:    rdi = worker*, within a chunk
;   fails: with a message
proc block_count_names
    save    self=rdi, in_order

    invoke  input_count_before, [self + worker.number]
    mov     in_order, rax
    invoke  cache_flush, &[self + worker.groups]
    test    in_order, in_order
    js      .done
    invoke  table_total, &[the_groups]
    cmp     rax, STRICT_MAX_NAMES
    ja      .too_many
.done:
    restore
    ret

.too_many:
    invoke  error_fatal, "there are more names than the %u that the challenge allows", \
            STRICT_MAX_NAMES
endproc
