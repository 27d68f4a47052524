; Counting distinct texts. Each text of a column, together with its row's key, is a
; key of the_pairs, which therefore holds it once however often it comes. After the
; last row, each pair adds one to its group.

%include "include/macros.inc"
%include "1brc/steps/block.inc"

VECTOR equ 16

; append TEXT, SIZE: copy bytes to `target`, and advance that. Clobbers rax.
%macro append 2
    xor     eax, eax
%%next_vector:
    movdqu  xmm0, [%1 + rax]
    movdqu  [target + rax], xmm0
    add     rax, VECTOR
    cmp     rax, %2
    jb      %%next_vector
    add     target, %2
%endmacro

define_step distinct

; distinct_run: record the texts of a subject that are not missing, each under its row's key.
;   in:    as a step, whose argument is the subject
;   fails: with a message, without memory
proc distinct_run
    alias   target,   rdi
    alias   count,    rsi
    alias   index,    rcx
    alias   text,     rdx
    alias   size,     r8
    alias   key_size, r9
    save    self=rdi, subject, column
    frame   key_list_size

    cells_of column, [rsi + step.input]
    mov     subject, [rsi + step.arguments]
    mov     eax, BLOCK_ROWS * LONG_IMAGE
    cmp     qword [self + worker.keys + key_batch.class], KEY_CLASSES
    jb      .measured
    mov     rdi, [self + worker.keys + key_batch.texts]
    invoke  cells_bytes, &[rdi + text_list.sizes], [self + worker.rows]
.measured:
    mov     size, rax
    invoke  cells_bytes, &[column + CELL_SIZES], [self + worker.rows]
    invoke  arena_take, &[self + worker.scratch], &[size + rax + BLOCK_ROWS * PAIR_TAIL_SIZE + VECTOR]
    mov     target, rax

    xor     count.d, count.d
    xor     index.d, index.d
.next_row:
    cmp     byte [column + cells.problems + index], 0
    jne     .advance
    mov     [rsp + key_list.texts + text_list.starts + count * 8], target
    mov     text, [self + worker.keys + key_batch.entries + index * 8]
    mov     key_size.d, [text + entry.key_size]
    add     text, entry.key
    append  text, key_size
    mov     text, [column + CELL_STARTS + index * 8]
    mov     size.d, [column + CELL_SIZES + index * 4]
    append  text, size
    mov     [target], key_size.d
    mov     [target + PAIR_TAIL_SIZE - 1], subject.b
    add     target, PAIR_TAIL_SIZE
    lea     eax, [key_size + size + PAIR_TAIL_SIZE]
    mov     [rsp + key_list.texts + text_list.sizes + count * 4], eax
    inc     count
.advance:
    inc     index
    cmp     index, [self + worker.rows]
    jb      .next_row
    mov     [rsp + key_batch.count], count
    test    count, count
    jz      .done

    cmp     qword [self + worker.pairs + cache.table], 0
    je      .first_pair
.look_up:
    mov     qword [rsp + key_batch.weight], 0
    invoke  hash_batch, rsp, &[rsp + key_list.texts]
    invoke  cache_find, &[self + worker.pairs], rsp
    invoke  cache_trim, &[self + worker.pairs]
.done:
    restore
    ret

.first_pair:
    invoke  cache_open, &[self + worker.pairs], &[the_pairs], &[shape_bare]
    jmp     .look_up
endproc

; distinct_count: add each pair of one partition to its group, by way of a worker's cache.
;   in:    rdi = worker*; esi = the partition of the_pairs
;   fails: with a message, without memory
proc distinct_count
    save    self=rdi

    mov     qword [self + worker.keys + key_batch.count], 0
    invoke  table_walk, &[the_pairs], rsi, &[distinct_list_pair], self
    mov     rdi, self
    restore
    cmp     qword [rdi + worker.keys + key_batch.count], 0
    jne     distinct_count_listed
    ret
endproc

; distinct_list_pair: list the group key of a pair, and count the list once it is full.
;   in:    rdi = worker*; rsi = the pair's entry*
;   fails: with a message, without memory
proc distinct_list_pair
    alias   self,  rdi
    alias   pair,  rsi
    alias   count, rcx

    mov     count, [self + worker.keys + key_batch.count]
    mov     eax, [pair + entry.key_size]
    add     pair, entry.key
    mov     [self + worker.keys + key_list.texts + text_list.starts + count * 8], pair
    mov     eax, [pair + rax - PAIR_TAIL_SIZE]
    mov     [self + worker.keys + key_list.texts + text_list.sizes + count * 4], eax
    inc     count
    mov     [self + worker.keys + key_batch.count], count
    cmp     count, BATCH_KEYS
    je      distinct_count_listed
    ret
endproc

; distinct_count_listed: add one to the distinct count of each listed pair's group.
;   in:    rdi = worker*
;   fails: with a message, without memory
proc distinct_count_listed
    alias   index, rcx
    alias   form,  rsi
    save    self=rdi

    mov     qword [self + worker.keys + key_batch.weight], 0
    invoke  hash_batch, &[self + worker.keys], &[self + worker.keys + key_list.texts]
    invoke  cache_find, &[self + worker.groups], &[self + worker.keys]
    mov     form, [self + worker.groups + map.shape]
    xor     index.d, index.d
    xchg    index, [self + worker.keys + key_batch.count]
.next_pair:
    mov     rdx, [self + worker.keys + key_list.texts + text_list.starts + (index - 1) * 8]
    mov     eax, [rdx - entry.key + entry.key_size]
    movzx   eax, byte [rdx + rax - 1]
    imul    eax, SUBJECT_STATES * 4
    movsxd  rax, dword [form + shape.offsets + rax + AGGREGATE_DISTINCT * 4]
    add     rax, [self + worker.keys + key_batch.entries + (index - 1) * 8]
    inc     qword [rax]
    dec     index
    jnz     .next_pair
    lea     rdi, [self + worker.groups]
    restore
    jmp     cache_trim
endproc
