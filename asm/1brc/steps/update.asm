; The last step of a block: adding its rows to their entries, a column at a time.
; The aggregates have a loop each, and see only the values that are not missing.

%include "include/macros.inc"
%include "1brc/value/number.inc"
%include "1brc/steps/block.inc"

ENTRIES equ worker.keys + key_batch.entries

; state_offset REGISTER, SLOT, STATE: where the entries of the worker named `self`
; keep a state; 0 if they do not.
%macro state_offset 3
    imul    %1, %2, SLOT_STATES * 4
    add     %1, [self + worker.groups + map.shape]
    movsxd  %1, dword [%1 + shape.offsets + %3 * 4]
%endmacro

; update_entries: add a block's rows to the entries in worker.keys.
;   in:    rdi = worker*, with rows
;   fails: with a message, without memory
proc update_entries
    save    self=rdi, slot

    mov     rcx, [self + worker.rows]
.next_row:
    mov     rax, [self + ENTRIES + (rcx - 1) * 8]
    inc     qword [rax + entry.rows]
    dec     rcx
    jnz     .next_row

    mov     slot, [the_plan + plan.first_test]
.next_slot:
    dec     slot
    js      .done
    cmp     slot, [the_plan + plan.first_key]
    jb      .has_problems
    cmp     slot, [the_plan + plan.first_text]
    jb      .next_slot
    invoke  update_find_missing, self, slot
.has_problems:
    state_offset rax, slot, AGGREGATE_DISTINCT
    test    rax, rax
    jz      .add
    invoke  distinct_add, self, slot
.add:
    invoke  update_column, self, slot
    jmp     .next_slot
.done:
    restore
    ret
endproc

; update_find_missing: mark the missing cells of a slot that is not read as numbers.
;   in:  rdi = worker*; rsi = the slot
proc update_find_missing
    save    self=rdi, column, index, layout

    cells_of column, rsi
    mov     qword [column + cells.has_problems], 0
    mov     index, [self + worker.rows]

    mov     layout, [self + worker.layout]
.next_row:
    mov     rdi, [column + CELL_STARTS + (index - 1) * 8]
    mov     esi, [column + CELL_SIZES + (index - 1) * 4]
    movzx   ecx, byte [rdi]
    test    esi, esi
    jz      .ask
    cmp     byte [layout + notation.may_be_missing + rcx], 0
    jne     .ask
    xor     eax, eax
.known:
    mov     [column + cells.problems + index - 1], al
    dec     index
    jnz     .next_row
    restore
    ret

.ask:
    add     rsi, rdi
    invoke  number_is_missing, rdi, rsi, [self + worker.layout]
    or      [column + cells.has_problems], al
    jmp     .known
endproc

; update_column: count a slot's missing cells, and add the others if they are values.
; By now, being missing is the only problem that a cell can have.
;   in:    rdi = worker*; rsi = the slot
;   fails: with a message, without memory
proc update_column
    alias   slot,    rsi
    alias   entries, rdx
    alias   column,  r9
    alias   kept,    r8
    alias   index,   r10
    alias   missing, r11                ; the offset of their count in an entry
    alias   step,    rdi
    save    self=rdi
    frame   BLOCK_ROWS * 8

    cells_of column, slot
    lea     entries, [self + ENTRIES]
    mov     kept, [self + worker.rows]
    cmp     qword [column + cells.has_problems], 0
    jne     .some_missing
.add:
    cmp     slot, [the_plan + plan.first_key]
    jae     .done
    invoke  shape_add, [self + worker.groups + map.shape], rsi, rdx, &[column + CELL_VALUES], r8
    add     [self + worker.groups + cache.held], rax
.done:
    restore
    ret

    ; Every row is copied to the end of the lists, which advance only past a value.
.some_missing:
    state_offset missing, slot, AGGREGATE_COUNT
    test    missing, missing
    jz      .add                        ; the rows with problems have been dropped
    mov     step, [self + worker.groups + map.shape]
    mov     step, [step + shape.value_size]
    xor     kept.d, kept.d
    xor     index.d, index.d
.next_row:
    mov     rcx, [entries + index * 8]
    mov     [rsp + kept * 8], rcx
    cmp     step.d, NARROW_SIZE
    jne     .wide
    mov     rax, [column + CELL_VALUES + index * 8]
    mov     [column + CELL_VALUES + kept * 8], rax
.copied:
    xor     eax, eax
    cmp     [column + cells.problems + index], al
    setne   al
    add     [rcx + missing], rax
    inc     kept
    sub     kept, rax
    inc     index
    cmp     index, [self + worker.rows]
    jb      .next_row
    mov     entries, rsp
    test    kept, kept
    jnz     .add
    jmp     .done

.wide:
    lea     rax, [index + index]
    movdqa  xmm0, [column + CELL_VALUES + rax * 8]
    lea     rax, [kept + kept]
    movdqa  [column + CELL_VALUES + rax * 8], xmm0
    jmp     .copied
endproc
