; Moving a cache's entries into its table. They come in the order of their partitions, so that
; one turn at a lock serves a *run* of dozens. A new key's entry is copied as it is. The
; others are listed, and their states are merged at the end of the run.
;
; A key waits for memory twice: for its bucket, and then for the entry there. So one loop works
; on three tickets at once, and goes on across the ends of the runs:
;
;   ticket   i                 i + ENTRY_AHEAD                 i + BUCKET_AHEAD
;            find or insert    read the bucket, and prefetch   prefetch the bucket
;            the key           the entry that has its tag
;
; The later two hold no lock, so they may read slots that have been outgrown. Those stay mapped,
; and what is found in them is only prefetched.

%include "include/macros.inc"
%include "runtime/sync.inc"
%include "1brc/table/flush.inc"

BUCKET_AHEAD equ SPARE_TICKETS
ENTRY_AHEAD  equ BUCKET_AHEAD / 2
LONGEST_RUN  equ 256

; Another thread may have written a partition last, so that is prefetched too.
PARTITIONS_AHEAD equ 3

VECTOR equ 16

struc transfer
    .cache:   resq 1
    .table:   resq 1
    .entries: resq 1                ; the list that the tickets index
    .ticket:  resq 1                ; the address of the next
    .end:     resq 1                ; of the tickets
    ; The entries of a run whose keys the table has: its own, and those to add to them.
    .intos:   resq LONGEST_RUN
    .froms:   resq LONGEST_RUN
endstruc

; transfer_merge: merge some entries of a cache into its table.
;   in:    rdi = cache*; rsi = their tickets; rdx = their count, at least 1; rcx = the list of entry*
;   fails: with a message, without memory
proc transfer_merge
    save    self=rdi, part, count
    frame   transfer_size

    mov     [rsp + transfer.cache], self
    mov     rax, [self + cache.table]
    mov     [rsp + transfer.table], rax
    mov     [rsp + transfer.entries], rcx
    mov     [rsp + transfer.ticket], rsi
    lea     rdi, [rsi + rdx * 8]
    mov     [rsp + transfer.end], rdi
    mov     rax, [rdi - 8]
    mov     ecx, SPARE_TICKETS
.next_spare:
    mov     [rdi + (rcx - 1) * 8], rax
    dec     ecx
    jnz     .next_spare

.next_run:
    mov     part, [rsi]
    partition_of part, [rsp + transfer.table]
    prefetcht0 [part + PARTITIONS_AHEAD * partition_size]
    prefetcht0 [part + PARTITIONS_AHEAD * partition_size + CACHE_LINE]
    invoke  table_enter, part, [self + map.shape], &[self + cache.lasting]
    invoke  transfer_find_run, rsp, part
    mov     count, rax
    mov     rax, [part + map.shape]
    cmp     rax, [self + map.shape]
    jne     .into_wide
.merge:
    invoke  shape_merge, [part + map.shape], &[rsp + transfer.intos], &[rsp + transfer.froms], count
    invoke  sync_unlock, &[part + partition.lock]
    mov     rsi, [rsp + transfer.ticket]
    cmp     rsi, [rsp + transfer.end]
    jb      .next_run
    restore
    ret

    ; Another worker has met a wide value.
.into_wide:
    invoke  transfer_widen, self, &[rsp + transfer.froms], count
    jmp     .merge
endproc

; bucket_of DISTANCE: put the ticket that is so far ahead in `tag`, its partition's slots in
; `slots`, and its bucket's index in `place`. A partition gets its new slots before their greater
; mask, so the mask is read first.
%macro bucket_of 1
    mov     tag, [ticket + %1 * 8]
    mov     slots, tag
    partition_of slots, table
    mov     place, [slots + map.firsts]
    mov     slots, [slots + map.slots]
    and     place, tag
%endmacro

; transfer_find_run: find the keys of the next tickets, while they are of one partition.
;   in:    rdi = transfer*; rsi = that partition*, entered
;   out:   rax = how many are on the lists, which is all of them if the shapes differ
;   fails: with a message, without memory
proc transfer_find_run
    alias   slots,  rsi
    alias   place,  rdi
    alias   tag,    rdx
    alias   from,   r8
    alias   size,   r9                  ; of its key
    alias   table,  r10
    alias   list,   r11
    save    self=rdi, part=rsi, ticket, limit, count, states

    mov     ticket, [self + transfer.ticket]
    lea     limit, [ticket + LONGEST_RUN * 8]
    cmp     limit, [self + transfer.end]
    cmova   limit, [self + transfer.end]
    mov     states, [self + transfer.cache]
    mov     states, [states + map.shape]
    mov     states, [states + shape.size]
    neg     states                      ; their distance from an entry
    mov     table, [self + transfer.table]
    mov     list, [self + transfer.entries]
    xor     count.d, count.d

align 32
.next_ticket:
    movzx   eax, word [ticket + TICKET_INDEX]
    mov     from, [list + rax * 8]
    mov     size.d, [from + entry.key_size]

    bucket_of BUCKET_AHEAD
    prefetcht0 [slots + place * SLOT_SIZE]
    prefetcht0 [slots + (place + BUCKET_SLOTS) * SLOT_SIZE]

    ; That key is taken to be as long as this one.
    movzx   eax, word [ticket + ENTRY_AHEAD * 8 + TICKET_INDEX]
    mov     rcx, [list + rax * 8]
    prefetcht0 [rcx + states]
    prefetcht0 [rcx]
    prefetcht0 [rcx + entry.key + size - 1]
    bucket_of ENTRY_AHEAD
    test    slots, slots
    jz      .own_bucket
    shr     tag, TAG_SHIFT
    choose_slot
    jne     .not_ahead
.ahead:
    shr     rax, TAG_BITS
    prefetcht0 [rax + states]
    prefetcht0 [rax]
    prefetcht0 [rax + entry.key + size - 1]

.own_bucket:
    mov     place, [ticket]
    movzx   tag.d, word [ticket + TAG_SHIFT / 8]
    mov     slots, [part + map.slots]
.next_bucket:
    and     place, [part + map.firsts]
    choose_slot
    jne     .no_tag
    shr     rax, TAG_BITS
    jz      .in_general

    ; Compare from the end, since a vector beyond it may lie in a line that was not prefetched.
    cmp     size.d, [rax + entry.key_size]
    jne     .in_general
    mov     rcx, size
.next_vector:
    movdqu  xmm0, [from + entry.key + rcx - VECTOR]
    movdqu  xmm1, [rax + entry.key + rcx - VECTOR]
    pcmpeqb xmm0, xmm1
    pmovmskb edx, xmm0
    xor     edx, (1 << VECTOR) - 1
    sub     rcx, VECTOR
    jbe     .first_vector
    test    edx, edx
    jz      .next_vector
    jmp     .in_general
.first_vector:
    neg     ecx                         ; its bytes before the key
    shr     edx, cl
    test    edx, edx
    jnz     .in_general
.found:
    mov     [self + transfer.intos + count * 8], rax
    mov     [self + transfer.froms + count * 8], from
    inc     count
.advance:
    movzx   eax, byte [ticket + TICKET_PARTITION]
    add     ticket, 8
    cmp     ticket, limit
    je      .done
    cmp     al, [ticket + TICKET_PARTITION]
    je      .next_ticket
.done:
    mov     [self + transfer.ticket], ticket
    mov     rax, count
    restore
    ret

    ; If a bucket is full, the key may lie in the next.
.not_ahead:
    test    rax, rax
    jz      .own_bucket
    add     place, BUCKET_SLOTS
    choose_slot
    je      .ahead
    jmp     .own_bucket
.full:
    add     place, BUCKET_SLOTS
    jmp     .next_bucket

.no_tag:
    test    rax, rax
    jnz     .full
    mov     rax, [self + transfer.cache]
    mov     rax, [rax + map.shape]
    cmp     rax, [part + map.shape]
    jne     .in_general
    mov     rax, [part + map.count]
    cmp     rax, [part + map.limit]
    jae     .in_general
    mov     rax, [part + map.cursor]
    sub     rax, states
    lea     rcx, [rax + entry.key + size + PARTITION_GRAIN - 1]
    and     rcx, -PARTITION_GRAIN
    cmp     rcx, [part + map.page_limit]
    ja      .in_general

    ; This is map_insert, but with the states that the entry has.
    inc     qword [part + map.count]
    mov     [part + map.cursor], rcx
    lea     slots, [slots + place * SLOT_SIZE]
    first_free place, slots
    sub     rcx, rax
    mov     size, rax
    shl     size, TAG_BITS
    or      size, tag
    mov     [slots + place * SLOT_SIZE], size
    mov     rdx, states
.next_part:
    movdqu  xmm0, [from + rdx]
    movdqu  [rax + rdx], xmm0
    add     rdx, VECTOR
    cmp     rdx, rcx
    jl      .next_part
    jmp     .advance

    ; Another key has the tag, or the partition needs room, or its entries are wider.
.in_general:
    push    from
    invoke  map_find, part, &[from + entry.key], size, [ticket]
    pop     from
    mov     table, [self + transfer.table]
    mov     list, [self + transfer.entries]
    jmp     .found
endproc

; transfer_widen: replace each narrow entry of a list with a wide one, without a key.
;   in:    rdi = cache*; rsi = a list of entry*; rdx = its length, at least 1
;   fails: with a message, without memory
proc transfer_widen
    save    self=rdi, cursor=rsi, left=rdx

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
    dec     left
    jnz     .next_entry
    restore
    ret
endproc
