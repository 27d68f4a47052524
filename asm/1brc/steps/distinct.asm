; Recording the texts of `distinct`. Each text, after the bank of its group's counter, is a key
; of the_pairs, which therefore holds it once however often it comes. See table/pairs.inc.

%include "include/macros.inc"
%include "1brc/table/pairs.inc"
%include "1brc/steps/block.inc"

VECTOR equ 16

define_step distinct

; A block's pairs.
struc pair_list
    .keys:     resb key_list_size
    .counters: resq BLOCK_ROWS
endstruc
PAIR_TEXTS equ key_list.texts

; distinct_run: record the texts of a subject that are not missing.
;   in:    as a step, whose argument is the subject
;   fails: with a message, without memory
proc distinct_run
    alias   index, rdx
    save    self=rdi, pairs
    frame   pair_list_size

    lea     pairs, [self + worker.pairs]
    cells_of rdx, [rsi + step.input]
    invoke  distinct_list, self, [rsi + step.arguments], rdx, rsp
    mov     [rsp + key_batch.count], rax
    test    rax, rax
    jz      .done
    cmp     qword [pairs + cache.table], 0
    jne     .look_up
    invoke  cache_open, pairs, &[the_pairs], &[shape_bare]
.look_up:
    mov     qword [rsp + key_batch.weight], 0
    invoke  hash_batch, rsp, &[rsp + PAIR_TEXTS]
    invoke  cache_find, pairs, rsp

    mov     index, [rsp + key_batch.count]
.next_pair:
    mov     rsi, [rsp + key_batch.entries + (index - 1) * 8]
    mov     ecx, [rsp + pair_list.counters + (index - 1) * 8]
    shr     ecx, COUNTER_SHIFT
    mov     rax, [rsi + entry.rows]
    bts     rax, rcx
    mov     [rsi + entry.rows], rax
    dec     index
    jnz     .next_pair
    invoke  cache_trim, pairs
.done:
    restore
    ret
endproc

; distinct_list: make the keys of a block's pairs.
;   in:    rdi = worker*; rsi = the subject; rdx = its cells*; rcx = pair_list*
;   out:   rax = how many
;   fails: with a message, without memory
;   reads: a vector past each text
proc distinct_list
    alias   counter, rax
    alias   text, rsi
    alias   size, rdx
    alias   offset, r8                  ; of the state
    alias   count, r9
    save    self=rdi, subject=rsi, column=rdx, list=rcx, index, target

    invoke  cells_bytes, &[column + CELL_SIZES], [self + worker.rows]
    invoke  arena_take, &[self + worker.scratch], &[rax + BLOCK_ROWS * PAIR_HEAD + VECTOR]
    mov     target, rax
    cmp     qword [self + worker.groups + cache.spooling], 0
    je      .begin
    invoke  table_prefetch, &[the_groups], &[self + worker.keys]
.begin:
    state_offset offset, subject, AGGREGATE_DISTINCT
    xor     count.d, count.d
    mov     index, [self + worker.rows]

align 32
.next_row:
    cmp     byte [column + cells.problems + index - 1], 0
    jne     .advance
    mov     rcx, [self + worker.keys + key_batch.entries + (index - 1) * 8]
    mov     counter, [rcx + offset]
    test    counter, counter
    jz      .first_text
    mov     [list + pair_list.counters + count * 8], counter
    shr     counter, BANK_SHIFT
    mov     [target], counter
    mov     text, [column + CELL_STARTS + (index - 1) * 8]
    mov     size.d, [column + CELL_SIZES + (index - 1) * 4]
    movdqu  xmm0, [text]
    movdqu  [target + PAIR_HEAD], xmm0
    cmp     size.d, VECTOR
    ja      .long_text
.copied:
    add     size.d, PAIR_HEAD
    mov     [list + PAIR_TEXTS + text_list.starts + count * 8], target
    mov     [list + PAIR_TEXTS + text_list.sizes + count * 4], size.d
    add     target, size
    inc     count
.advance:
    dec     index
    jnz     .next_row
    mov     rax, count
    restore
    ret

.long_text:
    mov     eax, VECTOR
.next_vector:
    movdqu  xmm0, [text + rax]
    movdqu  [target + PAIR_HEAD + rax], xmm0
    add     eax, VECTOR
    cmp     eax, size.d
    jb      .next_vector
    jmp     .copied

.first_text:
    push    count
    invoke  pairs_copy_counters, &[self + worker.groups], rcx
    pop     count
    state_offset offset, subject, AGGREGATE_DISTINCT
    jmp     .next_row
endproc
