; The spool: what a cache does with keys that hardly ever repeat. Looking for them
; would be wasted, so each row gets a new entry at the end of a list. A flush sorts the
; list by partition, and leaves it to the table to find the keys that came twice.

%include "include/macros.inc"
%include "1brc/table/flush.inc"

VECTOR equ 16

; spool_add: give each key of a batch a new entry.
;   in:    rdi = cache*, whose spool has room; rsi = key_batch*, hashed, of a class
;          below KEY_CLASSES
;   out:   key_batch.entries
;   fails: with a message, without memory
;   reads: a vector past the shape's blank
proc spool_add
    alias   cursor, rdi
    alias   blank,  rsi
    alias   index,  rcx
    alias   count,  r8
    alias   image,  rdx
    save    self=rdi, batch=rsi, states, key_room, stride, list

    mov     list, [self + cache.spool]
    test    list, list
    jz      .first_use
.has_list:
    mov     states, [self + map.shape]
    mov     states, [states + shape.size]
    image_size stride, [batch + key_batch.class]
    imul    key_room, [batch + key_batch.class], KEY_STEP
    add     key_room, KEY_STEP
    lea     rsi, [states + entry.key_size + key_room]
    imul    rsi, [batch + key_batch.count]
    invoke  arena_take, &[self + cache.memory], rsi
    mov     cursor, rax
    mov     blank, [self + map.shape]
    mov     blank, [blank + shape.blank]
    mov     count, [self + cache.spooled]
    mov     image, [batch + packed_keys.images]
    xor     index.d, index.d

.next_key:
    xor     eax, eax
    jmp     .check_states
.next_states:
    movdqu  xmm0, [blank + rax]
    movdqu  [cursor + rax], xmm0
    add     eax, VECTOR
.check_states:
    cmp     rax, states
    jb      .next_states
    add     cursor, states
    mov     rax, [batch + key_batch.weight]
    mov     [cursor + entry.rows], rax
    xor     eax, eax
.next_vector:
    movdqa  xmm0, [image + rax]
    movdqu  [cursor + entry.key_size + rax], xmm0
    add     eax, VECTOR
    cmp     rax, key_room
    jb      .next_vector

    mov     rax, [batch + key_batch.hashes + index * 8]
    mov     [list + spool.tickets + count * 8], rax
    mov     [list + spool.tickets + count * 8 + TICKET_INDEX], count.w
    shr     rax, 64 - PARTITION_BITS
    inc     dword [list + spool.counts + rax * 4]
    mov     [list + spool.entries + count * 8], cursor
    mov     [batch + key_batch.entries + index * 8], cursor
    add     image, stride
    lea     cursor, [cursor + entry.key_size + key_room]
    inc     count
    inc     index
    cmp     index, [batch + key_batch.count]
    jb      .next_key
    mov     [self + cache.spooled], count
    restore
    ret

.first_use:
    invoke  arena_take, &[self + cache.lasting], spool_size
    mov     list, rax
    mov     [self + cache.spool], list
    lea     rdi, [list + spool.counts]
    mov     ecx, PARTITIONS
    xor     eax, eax
    rep stosd
    jmp     .has_list
endproc

; spool_sort: put a spool's tickets in the order of their partitions, and clear its counts.
;   in:  rdi = spool*; rsi = its entries, at least 1; dl = the partition to start with
proc spool_sort
    alias   list,  rdi
    alias   count, rsi
    alias   index, rcx
    alias   total, r8
    frame   PARTITIONS * 4              ; the place of each one's next ticket

    xor     total.d, total.d
    mov     ecx, PARTITIONS
.next_partition:
    movzx   edx, dl
    mov     [rsp + rdx * 4], total.d
    add     total.d, [list + spool.counts + rdx * 4]
    mov     dword [list + spool.counts + rdx * 4], 0
    inc     edx
    dec     ecx
    jnz     .next_partition

.next_ticket:
    movzx   eax, byte [list + spool.tickets + index * 8 + TICKET_PARTITION]
    mov     edx, [rsp + rax * 4]
    mov     r9, [list + spool.tickets + index * 8]
    mov     [list + spool.sorted + rdx * 8], r9
    inc     edx
    mov     [rsp + rax * 4], edx
    inc     index
    cmp     index, count
    jb      .next_ticket
    restore
    ret
endproc

; spool_flush: merge the entries of a cache's spool into its table.
;   in:    rdi = cache*
;   fails: with a message, without memory
proc spool_flush
    save    self=rdi, list, count

    mov     count, [self + cache.spooled]
    test    count, count
    jz      .done
    mov     qword [self + cache.spooled], 0
    mov     list, [self + cache.spool]
    call    flush_first
    invoke  spool_sort, list, count, eax
    invoke  transfer_merge, self, &[list + spool.sorted], count, &[list + spool.entries]
.done:
    restore
    ret
endproc
