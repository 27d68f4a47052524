; Merging a cache's entries into its table. They go in batches, in the order of their
; partitions, so that one turn at a partition's lock serves dozens of them.

%include "include/macros.inc"
%include "runtime/sync.inc"
%include "1brc/table/flush.inc"

; flush_first: choose where a flush starts. That differs each time, so that threads do
; not follow each other from lock to lock.
;   in:  rdi = cache*
;   out: rax = any number
proc flush_first
    add     rdi, cache.lasting
    mov     esi, arena_size
    jmp     hash_key
endproc

; flush_map: merge the entries of a cache's map into its table, in the order of its
; slots, which is nearly that of the partitions.
;   in:    rdi = cache*
;   fails: with a message, without memory
proc flush_map
    alias   count,  rdx
    alias   wanted, r8
    save    self=rdi, left, index
    frame   transfer_size

    xor     left.d, left.d
    xchg    left, [self + map.count]
    test    left, left
    jz      .done
    call    flush_first
    mov     index, rax

.next_batch:
    mov     wanted.d, BATCH_KEYS
    cmp     wanted, left
    cmova   wanted, left
    sub     left, wanted
    mov     [rsp + key_batch.count], wanted
    mov     rsi, [self + map.slots]
    xor     count.d, count.d
    ; Every slot is stored, and only one that is in use is kept.
.next_slot:
    and     index, [self + map.mask]
    mov     rax, [rsi + index * SLOT_SIZE]
    inc     index
    shr     rax, TAG_BITS
    mov     [rsp + transfer.entries + count * 8], rax
    cmp     rax, 1
    sbb     count, -1
    cmp     count, wanted
    jb      .next_slot

    invoke  flush_merge, self, rsp
    test    left, left
    jnz     .next_batch
.done:
    restore
    ret
endproc

; flush_list_keys: list the keys of a transfer's entries.
;   in:  rdi = cache*; rsi = transfer*, with its entries and their count
proc flush_list_keys
    alias   states, rdi
    alias   moving, rsi
    alias   index,  rcx

    mov     states, [rdi + map.shape]
    mov     states, [states + shape.size]
    neg     states
    xor     index.d, index.d
.next_entry:
    mov     rax, [moving + transfer.entries + index * 8]
    prefetcht0 [rax + states]
    prefetcht0 [rax + entry.key + 2 * KEY_STEP]
    mov     edx, [rax + entry.key_size]
    add     rax, entry.key
    mov     [moving + transfer.texts + text_list.starts + index * 8], rax
    mov     [moving + transfer.texts + text_list.sizes + index * 4], edx
    inc     index
    cmp     index, [moving + key_batch.count]
    jb      .next_entry
    ret
endproc

; flush_merge: merge a transfer's entries, a run of one partition at a time.
;   in:    rdi = cache*; rsi = transfer*, with its entries and their count
;   fails: with a message, without memory
proc flush_merge
    save    self=rdi, moving=rsi, first, limit, part

    call    flush_list_keys
    mov     qword [moving + key_batch.weight], 0
    invoke  hash_batch, moving, &[moving + transfer.texts]
    invoke  table_prefetch, [self + cache.table], moving

    xor     limit.d, limit.d
.next_run:
    mov     first, limit
    mov     part, [moving + key_batch.hashes + first * 8]
.extend:
    inc     limit
    cmp     limit, [moving + key_batch.count]
    je      .run_ends
    mov     rax, [moving + key_batch.hashes + limit * 8]
    xor     rax, part
    shr     rax, 64 - PARTITION_BITS
    jz      .extend
.run_ends:
    partition_of part, [self + cache.table]
    invoke  table_enter, part, [self + map.shape], &[self + cache.lasting]
    invoke  map_find_batch, part, moving, first, limit

    mov     rax, [part + map.shape]
    cmp     rax, [self + map.shape]
    jne     .into_wide
.merge:
    mov     rdi, [part + map.shape]
    lea     rsi, [moving + key_batch.entries + first * 8]
    lea     rdx, [moving + transfer.entries + first * 8]
    mov     rcx, limit
    sub     rcx, first
    call    shape_merge
    invoke  sync_unlock, &[part + partition.lock]
    cmp     limit, [moving + key_batch.count]
    jb      .next_run
    restore
    ret

    ; Another worker has met a wide value.
.into_wide:
    invoke  flush_widen, self, &[moving + transfer.entries + first * 8], \
            &[moving + transfer.entries + limit * 8]
    jmp     .merge
endproc

; flush_widen: replace each narrow entry of a list with a wide one, without a key.
;   in:    rdi = cache*; rsi, rdx = start and end of a list of entry*, not empty
;   fails: with a message, without memory
proc flush_widen
    save    self=rdi, cursor=rsi, limit=rdx

.next_entry:
    lea     rdi, [self + cache.memory]
    mov     rsi, [shape_wide + shape.size]
    add     rsi, entry_size
    call    arena_take
    mov     rdi, rax
    add     rdi, [shape_wide + shape.size]
    mov     rsi, [cursor]
    mov     [cursor], rdi
    call    shape_widen
    add     cursor, 8
    cmp     cursor, limit
    jb      .next_entry
    restore
    ret
endproc
