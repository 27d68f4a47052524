; Finding the entry of each row's key, and counting the row there.

%include "include/macros.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/pending.inc"

; A key that has more rows than these is no title.
FEW_ROWS equ 16

define_step group

; group_run: fill in the entries of worker.keys.
;   in:    as a step
;   fails: with a message, without memory
proc group_run
    save    self=rdi, known
    call    group_match_widths
    cmp     qword [the_plan + plan.key_count], 1
    jne     .each_row
    cells_of rax, [the_plan + plan.keys + term.column]
    cmp     qword [rax + cells.is_uniform], 0
    jne     .one_key
.each_row:
    invoke  keys_join, self
    mov     qword [self + worker.keys + key_batch.weight], 1
    mov     known, [self + worker.groups + map.count]
    add     known, [self + worker.groups + cache.spooled]
    invoke  cache_find, &[self + worker.groups], &[self + worker.keys]
    sub     known, [self + worker.groups + map.count]
    sub     known, [self + worker.groups + cache.spooled]
    pass    self
    restore
    jnz     group_seek_header
    ret

.one_key:
    pass    self
    restore
    jmp     group_find_once
endproc

; group_seek_header: after a block has brought a new key, see whether that is a title: the header
; may have come again in another order. Only a row with a rare key and the header's length can be that.
;   in:    rdi = worker*, with its entries
proc group_seek_header
    save    self=rdi, layout, index, size
    mov     layout, [self + worker.layout]
    cmp     byte [layout + layout.repeat], REPEAT_DROPPED
    jne     .done
    mov     size, [layout + layout.header_end]
    sub     size, [layout + layout.header_start]
    mov     index, [self + worker.rows]
.next_row:
    mov     rax, [self + worker.keys + key_batch.entries + (index - 1) * 8]
    cmp     qword [rax + entry.rows], FEW_ROWS
    jbe     .rare
.advance:
    dec     index
    jnz     .next_row
.done:
    restore
    ret

.rare:
    mov     rdi, [self + worker.row_starts + (index - 1) * 8]
    lea     rax, [rdi + size]
    cmp     rax, [self + worker.chunk_end]
    ja      .advance
    je      .compare
    cmp     byte [rax], CR
    ja      .advance
.compare:
    invoke  [layout + format.is_shuffled], rdi, [self + worker.chunk_end], layout
    test    eax, eax
    jz      .advance
    invoke  pending_reject, self, [self + worker.row_starts + (index - 1) * 8], PROBLEM_OTHER_FIELDS, NO_PICK
    jmp     .advance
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
