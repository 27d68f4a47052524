; Flushing a cache's map. Its entries go to the table in batches, for which their keys are
; hashed again.

%include "include/macros.inc"
%include "1brc/table/flush.inc"

struc gathered
    .keys:    resb key_batch_size
    .entries: resq BATCH_KEYS
    .tickets: resq BATCH_KEYS + SPARE_TICKETS
    .texts:   resb text_list_size
endstruc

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
    frame   gathered_size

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
    mov     [rsp + gathered.entries + count * 8], rax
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

; flush_list_keys: list the keys of some entries.
;   in:  rdi = cache*; rsi = gathered*, with its entries and their count
proc flush_list_keys
    alias   states, rdi
    alias   moving, rsi
    alias   index,  rcx

    mov     states, [rdi + map.shape]
    mov     states, [states + shape.size]
    neg     states
    xor     index.d, index.d
.next_entry:
    mov     rax, [moving + gathered.entries + index * 8]
    prefetcht0 [rax + states]
    prefetcht0 [rax + entry.key + 2 * KEY_STEP]
    mov     edx, [rax + entry.key_size]
    add     rax, entry.key
    mov     [moving + gathered.texts + text_list.starts + index * 8], rax
    mov     [moving + gathered.texts + text_list.sizes + index * 4], edx
    inc     index
    cmp     index, [moving + key_batch.count]
    jb      .next_entry
    ret
endproc

; flush_merge: hash the keys of some entries again, and merge them.
;   in:    rdi = cache*; rsi = gathered*, with its entries and their count
;   fails: with a message, without memory
proc flush_merge
    save    self=rdi, moving=rsi

    call    flush_list_keys
    invoke  hash_batch, moving, &[moving + gathered.texts]
    invoke  table_prefetch, [self + cache.table], moving
    mov     rdx, [moving + key_batch.count]
    xor     ecx, ecx
.next_ticket:
    mov     rax, [moving + key_batch.hashes + rcx * 8]
    mov     [moving + gathered.tickets + rcx * 8], rax
    mov     [moving + gathered.tickets + rcx * 8 + TICKET_INDEX], cx
    inc     ecx
    cmp     ecx, edx
    jb      .next_ticket
    pass    self, &[moving + gathered.tickets], rdx, &[moving + gathered.entries]
    restore
    jmp     transfer_merge
endproc
