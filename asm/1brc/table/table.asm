; The shared tables, and taking hold of a partition.

%include "include/macros.inc"
%include "runtime/sync.inc"
%include "1brc/table/summary.inc"
%include "1brc/table/table.inc"

FIRST_SLOTS equ 8

variable the_groups, PARTITIONS * partition_size, 2 * CACHE_LINE
variable the_summary, summary_size
variable table_is_wide, 1, 1
variable table_arena, arena_size        ; for table_find

; table_enter: lock a partition, and make it fit for entries of a shape. A narrow
; partition is widened for wide entries; a wide one stays wide.
;   in:    rdi = partition*; rsi = shape*; rdx = the caller's arena*, which must last
;   out:   nothing; the caller unlocks partition.lock
;   fails: with a message, without memory
proc table_enter
    save    self=rdi, form=rsi

    push    rdx
    invoke  sync_lock, &[self + partition.lock]
    pop     qword [self + map.arena]
    mov     rdi, self
    mov     rsi, form
    restore

    cmp     rsi, [rdi + map.shape]
    je      .done
    lea     rax, [shape_wide]
    cmp     rsi, rax
    jne     .other_shape
    mov     byte [table_is_wide], 1
    cmp     qword [rdi + map.shape], 0
    jne     map_widen
.other_shape:
    cmp     qword [rdi + map.shape], 0
    je      .open
.done:
    ret

.open:
    mov     [rdi + map.shape], rsi
    mov     qword [rdi + map.grain], PARTITION_GRAIN
    mov     esi, FIRST_SLOTS
    jmp     map_open_slots
endproc

; table_count: count the entries of a partition.
;   in:  rdi = table*; esi = the partition's number
;   out: rax = the count
proc table_count
    imul    esi, partition_size
    mov     rax, [rdi + rsi + map.count]
    ret
endproc

; table_total: count the entries of a table.
;   in:  rdi = table*
;   out: rax = the count
proc table_total
    xor     eax, eax
    mov     ecx, PARTITIONS
.next_partition:
    add     rax, [rdi + map.count]
    add     rdi, partition_size
    dec     ecx
    jnz     .next_partition
    ret
endproc

; table_walk: call a routine for each entry of a partition.
;   in:  rdi = table*; esi = the partition's number; rdx = routine(argument, entry*);
;        rcx = argument
proc table_walk
    imul    esi, partition_size
    add     rdi, rsi
    pass    rdi, rdx, rcx
    jmp     map_walk
endproc

; table_prefetch: ask for the first slot of each key of a batch. Without the locks, the
; address may be stale, which a prefetch forgives.
;   in:  rdi = table*; rsi = key_batch*, hashed
proc table_prefetch
    mov     rcx, [rsi + key_batch.count]
.next_slot:
    mov     rax, [rsi + key_batch.hashes + (rcx - 1) * 8]
    mov     rdx, rax
    partition_of rdx, rdi
    and     rax, [rdx + map.firsts]
    mov     rdx, [rdx + map.slots]
    prefetcht0 [rdx + rax * SLOT_SIZE]
    dec     ecx
    jnz     .next_slot
    ret
endproc

; table_hold: find or make the entry of a key, without a cache.
;   in:    rdi = table*; rsi = key; rdx = its size; rcx, r8 = shape* and arena*, as for table_enter
;   out:   rax = entry*; rdx = its partition*, which the caller unlocks
;   fails: with a message, without memory
;   reads: KEY_STEP bytes past the key
proc table_hold
    save    part=rdi, key=rsi, size=rdx, form=rcx, memory=r8, hash

    invoke  hash_key, key, size
    mov     hash, rax
    partition_of rax, part
    mov     part, rax
    invoke  table_enter, part, form, memory
    invoke  map_find, part, key, size, hash
    mov     rdx, part
    restore
    ret
endproc

; table_find: the same for a thread that has the table to itself.
;   in:    rdi = table*; rsi = key; rdx = its size; rcx = shape*
;   out:   rax = entry*
;   fails: with a message, without memory
;   reads: KEY_STEP bytes past the key
proc table_find
    save    found
    invoke  table_hold, rdi, rsi, rdx, rcx, &[table_arena]
    mov     found, rax
    invoke  sync_unlock, &[rdx + partition.lock]
    mov     rax, found
    restore
    ret
endproc
