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
    save    self=rdi, batch=rsi, states, key_room, list

    mov     list, [self + cache.spool]
    test    list, list
    jz      .first_use
.has_list:
    mov     states, [self + map.shape]
    mov     states, [states + shape.size]
    image_size key_room, [batch + key_batch.class]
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

    movzx   eax, byte [batch + key_batch.hashes + index * 8 + 7]
    mov     [list + spool.parts + count], al
    mov     [list + spool.entries + count * 8], cursor
    mov     [batch + key_batch.entries + index * 8], cursor
    add     image, key_room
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
    jmp     .has_list
endproc

; spool_sort: put the numbers of a spool's entries in the order of their partitions,
; by counting how many each partition has.
;   in:  rdi = spool*; rsi = its entries, at least 1; dl = the partition to start with
proc spool_sort
    alias   list,  r8
    alias   count, rsi
    alias   index, rcx
    frame   PARTITIONS * 4

    mov     list, rdi
    mov     rdi, rsp
    xor     eax, eax
    mov     ecx, PARTITIONS
    rep stosd
.next_count:
    movzx   eax, byte [list + spool.parts + index]
    inc     dword [rsp + rax * 4]
    inc     index
    cmp     index, count
    jb      .next_count

    ; Each count becomes the place of its partition's first entry.
    xor     edi, edi
    mov     ecx, PARTITIONS
.next_partition:
    movzx   edx, dl
    mov     eax, [rsp + rdx * 4]
    mov     [rsp + rdx * 4], edi
    add     edi, eax
    inc     edx
    dec     ecx
    jnz     .next_partition

.next_entry:
    movzx   eax, byte [list + spool.parts + index]
    mov     edx, [rsp + rax * 4]
    mov     [list + spool.order + rdx * 2], index.w
    inc     edx
    mov     [rsp + rax * 4], edx
    inc     index
    cmp     index, count
    jb      .next_entry
    restore
    ret
endproc

%if PARTITION_BITS != 8
    %error spool_add takes the top byte of a hash for its partition
%endif

; spool_flush: merge the entries of a cache's spool into its table.
;   in:    rdi = cache*
;   fails: with a message, without memory
proc spool_flush
    alias   count, rcx
    save    self=rdi, list, done
    frame   transfer_size

    cmp     qword [self + cache.spooled], 0
    je      .empty
    mov     list, [self + cache.spool]
    call    flush_first
    invoke  spool_sort, list, [self + cache.spooled], eax
    xor     done.d, done.d

.next_batch:
    xor     count.d, count.d
.next_entry:
    movzx   eax, word [list + spool.order + done * 2]
    mov     rax, [list + spool.entries + rax * 8]
    mov     [rsp + transfer.entries + count * 8], rax
    inc     count
    inc     done
    cmp     done, [self + cache.spooled]
    je      .gathered
    cmp     count, BATCH_KEYS
    jb      .next_entry
.gathered:
    mov     [rsp + key_batch.count], count
    invoke  flush_merge, self, rsp
    cmp     done, [self + cache.spooled]
    jb      .next_batch
    mov     qword [self + cache.spooled], 0
.empty:
    restore
    ret
endproc
