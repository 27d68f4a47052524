; Adding to a table that is larger than the processor's caches.
;
; A look-up there waits for memory twice, for the slot and then for the entry.
; So additions gather in a backlog, a page of small entries of their own. Each
; one's slot is prefetched as it arrives. When the page is full, one loop
; prefetches all the entries and another adds to them, so dozens of waits overlap.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/table/arena.inc"

; A longer key is added at once.
LONGEST_WAITING equ 256

; With more than this in it, a backlog may have no room for another entry.
BATCH_FULL equ BATCH_SIZE - entry_size - LONGEST_WAITING - TABLE_KEY_PADDING

; table_add: count a row under a key. While the table is small, that happens at
; once. Later it does for one row in some dozens, which lets a caller that
; remembers entries still learn the frequent keys.
;   in:    rdi = table*; rsi = key; rdx = its size; r8:rcx = the value; r9 = the
;          number of keys up to which the table counts as small
;   out:   rax = the key's entry*, or 0 if the row waits for table_settle
;   fails: as table_find
;   reads: as table_find
proc table_add
    alias   low,   rbx
    alias   high,  rbp
    alias   found, r12
    save    low, high, found

    mov     low, rcx
    mov     high, r8
    cmp     r9, [rdi + table.count]
    jb      .large
.at_once:
    call    table_find
    mov     found, rax
    lea     rdi, [found + entry.stats]
    mov     rsi, low
    mov     rdx, high
    call    stats_add
    mov     rax, found
    restore
    ret

.large:
    call    batch_append
    test    rax, rax
    jz      .at_once
    mov     [rax + stats.min], low
    mov     [rax + stats.min + 8], high
    mov     [rax + stats.max], low
    mov     [rax + stats.max + 8], high
    mov     [rax + stats.sum], low
    mov     [rax + stats.sum + 8], high
    sar     high, 63
    mov     [rax + stats.sum + 16], high
    mov     qword [rax + stats.count], 1
    xor     eax, eax
    restore
    ret
endproc

; table_merge: move the rows of one table into another. They go in the order of
; their entries; in the order of the slots, they would pile up in one cluster.
;   in:    rdi = the table* that grows, rsi = the table* that is left empty; both settled
;   out:   nothing; the first is settled
;   fails: as table_find
proc table_merge
    alias   total, rbx
    alias   part,  rbp
    save    total, part

    mov     total, rdi
    mov     part, rsi
    cmp     qword [total + table.count], 0
    je      .take_over
    mov     rdi, part
    lea     rsi, [batch_add_entry]
    mov     rdx, total
    call    table_walk
    mov     rdi, total
    call    table_settle
    mov     rdi, part
    call    arena_release
.leave_empty:
    mov     rdi, part
    xor     eax, eax
    mov     ecx, table_size
    rep stosb
    restore
    ret

.take_over:
    mov     ecx, table_size
    rep movsb
    jmp     .leave_empty
endproc

; batch_add_entry: add another table's entry, now or later.
;   in:    rdi = table*, not empty; rsi = entry*
;   out:   nothing
proc batch_add_entry
    alias   other, rbx
    save    other

    mov     other, rsi
    add     rsi, entry.key
    mov     edx, [other + entry.key_size]
    call    batch_append
    mov     rsi, other
    restore
    test    rax, rax
    jz      batch_absorb
    %assign offset 0
    %rep stats_size / 16
        movdqu  xmm0, [rsi + entry.stats + offset]
        movdqu  [rax + entry.stats + offset], xmm0
        %assign offset offset + 16
    %endrep
    %undef offset
    ret
endproc

; batch_append: begin a waiting entry, and prefetch its slot.
;   in:    rdi = table*, not empty; rsi = key; rdx = its size
;   out:   rax = entry*, whose stats the caller fills. Or rax = 0, with rdi, rsi and
;          rdx kept, if the key is long or the backlog had to be settled first
;   reads: as table_find
proc batch_append
    alias   owner, rdi
    alias   key,   rsi
    alias   size,  r8
    alias   made,  rax

    cmp     rdx, LONGEST_WAITING
    ja      .declined
    cmp     qword [owner + table.backlog], 0
    je      .first_use
    cmp     qword [owner + table.waiting], BATCH_FULL
    ja      .full
    call    table_hash
    mov     made, [owner + table.backlog]
    add     made, [owner + table.waiting]
    mov     [made + entry.hash], edx
    mov     [made + entry.key_size], size.d
    and     rdx, [owner + table.mask]
    mov     rcx, [owner + table.slots]
    prefetcht0 [rcx + rdx * SLOT_SIZE]

    xor     ecx, ecx
.copy_next:
    movdqu  xmm0, [key + rcx]
    movdqu  [made + entry.key + rcx], xmm0
    add     rcx, KEY_BLOCK
    cmp     rcx, size
    jb      .copy_next
    add     rcx, entry_size
    add     [owner + table.waiting], rcx
    ret

.first_use:
    lea     rax, [batch_open]
    jmp     .prepare
.full:
    lea     rax, [table_settle]
.prepare:
    save    rdi, rsi, rdx
    call    rax
    restore
.declined:
    xor     eax, eax
    ret
endproc

; batch_open: give a table its backlog.
;   in:    rdi = table*
;   out:   nothing
;   fails: as table_find
proc batch_open
    save    rdi

    mov     edi, BATCH_SIZE
    call    memory_take
    restore
    mov     [rdi + table.backlog], rax
    ret
endproc

; table_settle: add all that waits in a table's backlog.
;   in:    rdi = table*
;   out:   nothing
;   fails: as table_find
proc table_settle
    alias   owner,  rbx
    alias   cursor, rbp
    alias   limit,  r12
    save    owner, cursor, limit

    mov     owner, rdi
    mov     limit, [owner + table.waiting]
    mov     qword [owner + table.waiting], 0
    test    limit, limit
    jz      .done
    mov     cursor, [owner + table.backlog]
    add     limit, cursor
    mov     rsi, cursor
    mov     rdx, limit
    call    batch_prefetch
.next_entry:
    mov     rdi, owner
    mov     rsi, cursor
    mov     eax, [cursor + entry.key_size]
    entry_bytes rax
    add     cursor, rax
    call    batch_absorb
    cmp     cursor, limit
    jb      .next_entry
.done:
    restore
    ret
endproc

; batch_prefetch: for each waiting entry, prefetch the first in the table with its tag.
;   in:    rdi = table*; rsi, rdx = start and end of the waiting entries, at least one
;   out:   nothing
proc batch_prefetch
    alias   cursor, rsi
    alias   limit,  rdx
    alias   slots,  r8
    alias   index,  r9

    mov     slots, [rdi + table.slots]
.next_entry:
    mov     index.d, [cursor + entry.hash]
    slot_tag ecx, index.d
.probe:
    and     index, [rdi + table.mask]
    mov     rax, [slots + index * SLOT_SIZE]
    inc     index
    test    rax, rax
    jz      .advance
    cmp     ax, cx
    jne     .probe
    shr     rax, SLOT_TAG_BITS
    prefetcht0 [rax]
    prefetcht0 [rax + CACHE_LINE]
    prefetcht0 [rax + entry.key + KEY_BLOCK - 1]
.advance:
    mov     eax, [cursor + entry.key_size]
    entry_bytes rax
    add     cursor, rax
    cmp     cursor, limit
    jb      .next_entry
    ret
endproc

; batch_absorb: add an entry's rows now. No run reads 2^64 rows, so the count fits.
;   in:    rdi = table*, rsi = an entry* from outside it
;   out:   nothing
;   fails: as table_find
proc batch_absorb
    alias   other, rbx
    save    other

    mov     other, rsi
    add     rsi, entry.key
    mov     edx, [other + entry.key_size]
    call    table_find
    lea     rdi, [rax + entry.stats]
    lea     rsi, [other + entry.stats]
    restore
    jmp     stats_merge
endproc
