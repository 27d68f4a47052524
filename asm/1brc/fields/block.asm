; Running a block: the way from the fields of its rows to the entries of their keys.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "input/input.inc"
%include "1brc/parse/strict.inc"
%include "1brc/fields/block.inc"

; block_run: count the rows of a worker's block, and empty it.
;   in:    rdi = worker*
;   fails: with a message, without memory
proc block_run
    alias   self, rbx
    save    self

    mov     self, rdi
    cmp     qword [self + worker.rows], 0
    je      .done
    call    parts_cut
    mov     rdi, self
    call    filter_rows
    cmp     qword [self + worker.rows], 0
    je      .done
    mov     rdi, self
    call    values_take
    cmp     qword [self + worker.rows], 0
    je      .done
    mov     rdi, self
    call    keys_join
    lea     rdi, [self + worker.groups]
    lea     rsi, [self + worker.keys]
    call    cache_find
    mov     rdi, self
    call    update_entries

    cmp     byte [the_plan + plan.strict], 0
    jne     .strict
    lea     rdi, [self + worker.groups]
    call    cache_trim
.done:
    mov     qword [self + worker.rows], 0
    lea     rdi, [self + worker.scratch]
    restore
    jmp     arena_rewind

.strict:
    cmp     qword [self + worker.groups + map.count], STRICT_MAX_NAMES
    jbe     .done
    mov     rdi, self
    call    block_count_names
    jmp     .done
endproc

; block_count_names: under --strict, add a worker's new names to the table, and end
; the run if they are too many. That is done in the order of the chunks, so that it
; does not depend on the threads whether this message comes first, or a bad row.
;   in:    rdi = worker*, within a chunk
;   fails: with a message
proc block_count_names
    alias   self,     rbx
    alias   in_order, rbp
    save    self, in_order

    mov     self, rdi
    mov     rdi, [self + worker.number]
    call    input_count_before
    mov     in_order, rax
    lea     rdi, [self + worker.groups]
    call    cache_flush
    test    in_order, in_order
    js      .done
    lea     rdi, [the_groups]
    call    table_total
    cmp     rax, STRICT_MAX_NAMES
    ja      .too_many
.done:
    restore
    ret

.too_many:
    lea_string rdi, "there are more names than the %u that the challenge allows"
    mov     esi, STRICT_MAX_NAMES
    call    error_fatal
endproc
