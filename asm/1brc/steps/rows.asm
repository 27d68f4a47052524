; Filling a block by the general splitter, which defines what every row means.
; The faster ways hand it each row that they cannot prove to be ordinary.

%include "include/macros.inc"
%include "1brc/row/row.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/pending.inc"

; rows_take_all: put rows into blocks, until their end or a row that ends the run.
;   in:    rdi = worker*; rsi, rdx = start and end of whole rows
;   out:   rax = the line ends passed
;   reads: INPUT_PADDING on both sides
proc rows_take_all
    save    self=rdi, limit=rdx, lines

    mov     rdx, rsi
    xor     lines.d, lines.d
.next_row:
    cmp     rdx, limit
    jae     .done
    invoke  rows_take, self, rdx, limit
    add     lines, rax
    cmp     qword [self + worker.stop + pending.row], 0
    je      .next_row
.done:
    mov     rax, lines
    restore
    ret
endproc

; rows_take: put one row at the end of the block, unless it is blank or bad. A
; full block is run first.
;   in:    rdi = worker*; rsi, rdx = start and end of at least one whole row
;   out:   rax = its line ends; rdx = where the next row starts
;   reads: INPUT_PADDING on both sides
proc rows_take
    save    self=rdi
    frame   row_size

    mov     qword [rsp + row.flags], 0
    mov     rcx, [self + worker.layout]
    invoke  [rcx + format.split], rsi, rdx, rsp
    test    eax, eax
    jnz     .bad
    cmp     qword [rsp + row.width], 0
    je      .no_row
    cmp     qword [self + worker.rows], BLOCK_ROWS
    jb      .has_room
    invoke  block_run, self
.has_room:
    invoke  rows_append, self, rsp
.done:
    mov     rax, [rsp + row.line_ends]
    mov     rdx, [rsp + row.next]
    restore
    ret

.bad:
    invoke  pending_reject, self, [rsp + row.start], eax, NO_PICK
    jmp     .done

.no_row:
    test    byte [rsp + row.flags], ROW_REPEAT
    jz      .done
    invoke  pending_add, self, FINDING_REPEAT, [rsp + row.start], PROBLEM_REPEAT, NO_PICK
    invoke  [self + worker.at_repeat], self, [rsp + row.start]
    jmp     .done
endproc

; rows_count_one: take one row through the steps by itself. The block is empty.
;   in:    as rows_take
;   out:   as rows_take; rcx = 1 if the row was counted, else 0
proc rows_count_one
    push    rdi
    call    rows_take
    pop     rdi
    push    rax
    push    rdx
    call    block_run
    mov     rcx, rax
    pop     rdx
    pop     rax
    ret
endproc

; rows_append: copy a row's picks into the cells of a block that has room.
;   in:  rdi = worker*; rsi = row*
proc rows_append
    alias   found, rbp                  ; the pick's field*
    save    self=rdi, found, column, index, left

    mov     index, [self + worker.rows]
    inc     qword [self + worker.rows]
    mov     rax, [rsi + row.start]
    mov     [self + worker.row_starts + index * 8], rax
    lea     found, [rsi + row.picks]
    lea     column, [self + worker.cells]
    mov     left, [the_plan + plan.pick_count]
    jmp     .check_end
.next_pick:
    test    byte [found + field.flags], FIELD_REWRITE
    jnz     .rewrite
    mov     rax, [found + field.start]
    mov     rdx, [found + field.end]
    sub     rdx, rax
.store:
    mov     [column + CELL_STARTS + index * 8], rax
    mov     [column + CELL_SIZES + index * 4], edx
    add     found, field_size
    add     column, cells_size
.check_end:
    dec     left
    jns     .next_pick
    restore
    ret

.rewrite:
    invoke  cells_rewrite, self, found
    jmp     .store
endproc
