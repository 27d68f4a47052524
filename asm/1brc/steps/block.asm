; Running a block: the way from the fields of its rows to the entries of their keys.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "input/input.inc"
%include "1brc/steps/block.inc"

define_step trim
define_step names

; block_run: take the rows of a worker's block through the plan's steps, and empty it.
;   in:    rdi = worker*
;   out:   rax = how many of them were counted
;   fails: with a message, without memory
proc block_run
    save    self=rdi, next
    lea     next, [the_plan + plan.steps]
    mov     rax, [self + worker.layout]
    cmp     qword [rax + layout.line_pick], 0
    jne     .whole_lines
.next_step:
    cmp     qword [self + worker.rows], 0
    je      .done
    invoke  [next + step.run], self, next
    add     next, step_size
    cmp     next, [the_plan + plan.steps_end]
    jb      .next_step
.done:
    invoke  arena_rewind, &[self + worker.scratch]
    mov     rax, [self + worker.rows]
    mov     qword [self + worker.rows], 0
    restore
    ret

.whole_lines:
    cmp     qword [self + worker.rows], 0
    je      .done
    call    whole_line_fill
    jmp     .next_step
endproc

; trim_run: flush the worker's cache if it is full.
;   in:    as a step
proc trim_run
    add     rdi, worker.groups
    jmp     cache_trim
endproc

; names_run: under --strict, flush it only once it has too many names.
;   in:    as a step
proc names_run
    cmp     qword [rdi + worker.groups + map.count], STRICT_MAX_NAMES
    ja      block_count_names
    ret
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
