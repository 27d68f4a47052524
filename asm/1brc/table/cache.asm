; A worker's cache, and the flush that moves it into the table.
;
; While the keys fit a cache, no row touches shared memory. A cache that has used
; its budget looks at how often its keys came:
;
;   - If they repeat, they may all fit the large budget, and it goes on to that.
;   - If not, most rows would miss whatever its size, and it serves only to sort them
;     by partition. It shrinks to a size at which that is done within the processor's
;     own caches, and grows again when keys begin to repeat.
;
; So a thread's memory is bounded, and the table holds each key once.

%include "include/macros.inc"
%include "runtime/sync.inc"
%include "1brc/table/cache.inc"

SMALL_BUDGET equ MIB + MIB / 2
FIRST_BUDGET equ 8 * MIB
LARGE_BUDGET equ 32 * MIB
FIRST_SLOTS  equ KIB
SMALL_SLOTS  equ 64 * KIB

; Keys repeat if there were more look-ups than keys, by the keys over 2 to this power.
REPEAT_SHIFT equ 2

; The values kept for percentiles count an eighth towards a budget. A flush
; copies them, and saves memory only where they repeat.
HELD_SHIFT equ 3

; Entries on their way to the table.
struc transfer
    .keys:    resb key_batch_size
    .entries: resq BATCH_KEYS
    .starts:  resq BATCH_KEYS
    .sizes:   resd BATCH_KEYS
endstruc

; cache_open: set up a cache.
;   in:    rdi = cache*, zeroed or closed; rsi = table*; rdx = shape*
proc cache_open
    mov     [rdi + cache.table], rsi
    mov     [rdi + map.shape], rdx
    lea     rax, [rdi + cache.memory]
    mov     [rdi + map.arena], rax
    mov     qword [rdi + map.grain], CACHE_GRAIN
    mov     qword [rdi + cache.budget], FIRST_BUDGET
    mov     esi, FIRST_SLOTS
    jmp     map_open_slots
endproc

; cache_find: find or make the entries of a batch of keys.
;   in:    rdi = cache*; rsi = key_batch*, with its starts, sizes and count
;   out:   key_batch.entries, which last until the next flush
;   fails: with a message, without memory
;   reads: KEY_PADDING bytes past each key
proc cache_find
    alias   self,  rbx
    alias   batch, rbp
    save    self, batch

    mov     self, rdi
    mov     batch, rsi
    mov     rax, [batch + key_batch.count]
    add     [self + cache.lookups], rax
    mov     rdi, batch
    mov     rsi, [self + map.slots]
    mov     rdx, [self + map.shift]
    call    hash_batch
    mov     rdi, self
    mov     rsi, batch
    xor     edx, edx
    mov     rcx, [batch + key_batch.count]
    restore
    jmp     map_find_batch
endproc

; cache_trim: flush a cache if it has used up its budget, and choose the next.
;   in:    rdi = cache*
;   fails: with a message, without memory
proc cache_trim
    alias   self, rbx

    mov     rax, [rdi + cache.held]
    sar     rax, HELD_SHIFT
    add     rax, [rdi + cache.memory + arena.taken]
    cmp     rax, [rdi + cache.budget]
    jae     .full
    ret

.full:
    mov     rax, [rdi + map.count]
    shr     rax, REPEAT_SHIFT
    add     rax, [rdi + map.count]
    cmp     [rdi + cache.lookups], rax
    jb      .too_many_keys
    cmp     qword [rdi + cache.budget], FIRST_BUDGET
    ja      cache_flush
    mov     eax, FIRST_BUDGET
    mov     ecx, LARGE_BUDGET
    cmove   eax, ecx
    mov     [rdi + cache.budget], rax
    ret

.too_many_keys:
    cmp     qword [rdi + cache.budget], SMALL_BUDGET
    je      cache_flush
    save    self
    mov     self, rdi
    call    cache_close
    mov     qword [self + cache.budget], SMALL_BUDGET
    mov     rdi, self
    mov     esi, SMALL_SLOTS
    restore
    jmp     map_open_slots
endproc

; cache_flush: merge a cache's entries into its table, and make it empty.
;   in:    rdi = cache*
;   fails: with a message, without memory
proc cache_flush
    save    rdi
    call    cache_drain
    restore
    add     rdi, cache.memory
    call    arena_rewind
    sub     rdi, cache.memory
    mov     rsi, [rdi + map.mask]
    inc     rsi
    jmp     map_open_slots
endproc

; cache_close: merge a cache's entries into its table, and give back its memory.
;   in:    rdi = cache*, which may be zeroed
;   out:   nothing; the cache must be opened again before its next use
;   fails: with a message, without memory
proc cache_close
    save    rdi
    call    cache_drain
    restore
    add     rdi, cache.memory
    jmp     arena_release
endproc

; cache_drain: merge a cache's entries into its table, in the order of its slots,
; which is nearly that of the partitions. Each drain starts at another slot, so
; that threads do not follow each other from lock to lock.
;   in:    rdi = cache*
;   fails: with a message, without memory
proc cache_drain
    alias   self,  rbx
    alias   left,  rbp
    alias   index, r12
    alias   count, rdx
    alias   wanted, r8
    save    self, left, index
    frame   transfer_size

    mov     self, rdi
    xor     eax, eax
    mov     [self + cache.held], rax
    mov     [self + cache.lookups], rax
    mov     left, [self + map.count]
    mov     [self + map.count], rax
    test    left, left
    jz      .done
    lea     rax, [rsp + transfer.starts]
    mov     [rsp + key_batch.starts], rax
    lea     rax, [rsp + transfer.sizes]
    mov     [rsp + key_batch.sizes], rax
    lea     rdi, [self + cache.lasting]
    mov     esi, arena_size
    call    hash_key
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

    mov     rdi, self
    mov     rsi, rsp
    call    cache_describe_keys
    mov     rdi, self
    mov     rsi, rsp
    call    cache_merge_batch
    test    left, left
    jnz     .next_batch
.done:
    restore
    ret
endproc

; cache_describe_keys: list and hash the keys of a transfer's entries, and
; prefetch their slots in the table. Without the locks those addresses may be
; stale, which a prefetch forgives.
;   in:  rdi = cache*; rsi = transfer*, with its entries and their count
proc cache_describe_keys
    alias   table,  rbx
    alias   moving, rbp
    alias   index,  rcx
    save    table, moving

    mov     table, [rdi + cache.table]
    mov     moving, rsi
    mov     rdi, [rdi + map.shape]
    mov     rdi, [rdi + shape.size]
    neg     rdi
    xor     index.d, index.d
.next_entry:
    mov     rax, [moving + transfer.entries + index * 8]
    prefetcht0 [rax + rdi]
    prefetcht0 [rax + entry.key + KEY_STEP]
    mov     edx, [rax + entry.key_size]
    add     rax, entry.key
    mov     [moving + transfer.starts + index * 8], rax
    mov     [moving + transfer.sizes + index * 4], edx
    inc     index
    cmp     index, [moving + key_batch.count]
    jb      .next_entry

    mov     rdi, moving
    mov     rsi, moving                 ; there is nothing to prefetch yet
    mov     edx, 63
    call    hash_batch
    xor     index.d, index.d
.next_hash:
    mov     rax, [moving + key_batch.hashes + index * 8]
    mov     rdx, rax
    partition_of rdx, table
    and     rax, [rdx + map.mask]
    mov     rdx, [rdx + map.slots]
    prefetcht0 [rdx + rax * SLOT_SIZE]
    inc     index
    cmp     index, [moving + key_batch.count]
    jb      .next_hash
    restore
    ret
endproc

; cache_merge_batch: merge a transfer's entries, a run of one partition at a time.
;   in:    rdi = cache*; rsi = transfer*, hashed
;   fails: with a message, without memory
proc cache_merge_batch
    alias   self,   rbx
    alias   moving, rbp
    alias   first,  r12
    alias   limit,  r13
    alias   part,   r14
    save    self, moving, first, limit, part

    mov     self, rdi
    mov     moving, rsi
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
    mov     rdi, part
    mov     rsi, [self + map.shape]
    lea     rdx, [self + cache.lasting]
    call    table_enter
    mov     rdi, part
    mov     rsi, moving
    mov     rdx, first
    mov     rcx, limit
    call    map_find_batch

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
    lea     rdi, [part + partition.lock]
    call    sync_unlock
    cmp     limit, [moving + key_batch.count]
    jb      .next_run
    restore
    ret

    ; Another worker has met a wide value.
.into_wide:
    mov     rdi, self
    lea     rsi, [moving + transfer.entries + first * 8]
    lea     rdx, [moving + transfer.entries + limit * 8]
    call    cache_widen_entries
    jmp     .merge
endproc

; cache_widen_entries: replace each narrow entry of a list with a wide one, without a key.
;   in:    rdi = cache*; rsi, rdx = start and end of a list of entry*, not empty
;   fails: with a message, without memory
proc cache_widen_entries
    alias   self,   rbx
    alias   cursor, rbp
    alias   limit,  r12
    save    self, cursor, limit

    mov     self, rdi
    mov     cursor, rsi
    mov     limit, rdx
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
