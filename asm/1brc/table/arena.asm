; The memory behind a table: its entries and its slots.
;
; Entries lie one after another in a chain of arenas, and never move. The first
; arena and the first slots are small pages, so a tiny file costs a few page
; faults; later ones double in size, on huge pages.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/memory.inc"
%include "1brc/table/arena.inc"

FIRST_SLOTS   equ 4096
FIRST_ARENA   equ 64 * KIB
LARGEST_ARENA equ 32 * MIB              ; unless one key needs more

struc arena
    .older:   resq 1
    .size:    resq 1
    .used:    resq 1                    ; the offset of the next entry
    .entries:
endstruc

; arena_insert: make the entry of a key that the table lacks.
;   in:    rdi = table*, rsi = key, rdx = its size, ecx = its hash
;   out:   rax = entry*, with no rows
;   fails: with a message and exit status 1, without memory
;   reads: up to KEY_BLOCK bytes after the key
proc arena_insert
    alias   owner, rbx
    alias   key,   rbp
    alias   size,  r12
    alias   hash,  r13
    alias   made,  r14
    save    owner, key, size, hash, made

    mov     owner, rdi
    mov     key, rsi
    mov     size, rdx
    mov     hash.d, ecx
    mov     rax, [owner + table.count]
    cmp     rax, [owner + table.limit]
    jae     .grow
.has_slot:
    inc     qword [owner + table.count]
    mov     rdi, owner
    mov     rsi, size
    entry_bytes rsi
    call    arena_allocate
    mov     made, rax
    mov     [made + entry.hash], hash.d
    mov     [made + entry.key_size], size.d

    ; Whole blocks are copied, then the excess is wiped. That may reach into the
    ; place of the next entry, which is still all zeros.
    xor     ecx, ecx
.copy_next:
    movdqu  xmm0, [key + rcx]
    movdqu  [made + entry.key + rcx], xmm0
    add     rcx, KEY_BLOCK
    cmp     rcx, size
    jb      .copy_next
    pxor    xmm0, xmm0
    movdqu  [made + entry.key + size], xmm0

    lea     rdi, [made + entry.stats]
    call    stats_clear
    mov     rdi, owner
    mov     rsi, made
    call    arena_place
    mov     rax, made
    restore
    ret

.grow:
    call    arena_grow
    jmp     .has_slot
endproc

; arena_place: put an entry into the first free slot from its own on.
;   in:    rdi = table*, rsi = entry*
;   out:   nothing
proc arena_place
    alias   slots, rdx
    alias   index, rcx

    mov     slots, [rdi + table.slots]
    mov     index.d, [rsi + entry.hash]
    slot_tag eax, index.d
    shl     rsi, SLOT_TAG_BITS
    or      rsi, rax
    dec     index
.next_slot:
    inc     index
    and     index, [rdi + table.mask]
    cmp     qword [slots + index * SLOT_SIZE], 0
    jne     .next_slot
    mov     [slots + index * SLOT_SIZE], rsi
    ret
endproc

; arena_grow: double the slots. The entries know their hashes, so the old slots
; can be given back first.
;   in:    rdi = table*
;   out:   nothing
;   fails: as arena_insert
proc arena_grow
    alias   owner, rbx
    save    owner

    mov     owner, rdi
    call    arena_release_slots
    mov     rdi, [owner + table.mask]
    lea     rdi, [rdi * 2 + 1]
    or      rdi, FIRST_SLOTS - 1
    mov     [owner + table.mask], rdi
    inc     rdi
    mov     rax, rdi
    shr     rax, 1
    mov     [owner + table.limit], rax
    imul    rdi, SLOT_SIZE
    call    arena_take
    mov     [owner + table.slots], rax

    mov     rdi, owner
    lea     rsi, [arena_place]
    mov     rdx, owner
    restore
    jmp     table_walk
endproc

; arena_allocate: take zeroed room from the newest arena, or from a new one.
;   in:    rdi = table*, rsi = size
;   out:   rax = the room; TABLE_KEY_PADDING more bytes after it are in the arena
;   fails: as arena_insert
proc arena_allocate
    alias   owner, rbx
    alias   size,  rbp
    alias   total, r12
    save    owner, size, total

    mov     owner, rdi
    mov     size, rsi
    mov     total.d, FIRST_ARENA
    mov     rax, [owner + table.arena]
    test    rax, rax
    jz      .first_arena
    mov     rcx, [rax + arena.used]
    lea     rcx, [rcx + size + TABLE_KEY_PADDING]
    cmp     rcx, [rax + arena.size]
    ja      .next_arena
.has_room:
    mov     rcx, [rax + arena.used]
    add     [rax + arena.used], size
    add     rax, rcx
    restore
    ret

.first_arena:
    cmp     size, FIRST_ARENA - arena_size - TABLE_KEY_PADDING
    jbe     .map
    jmp     .fit_the_entry
.next_arena:
    mov     total, [rax + arena.size]
    add     total, total
    mov     eax, LARGEST_ARENA
    cmp     total, rax
    cmova   total, rax
.fit_the_entry:
    lea     rax, [size + arena_size + TABLE_KEY_PADDING]
    cmp     total, rax
    cmovb   total, rax
    add     total, HUGE_PAGE_SIZE - 1
    and     total, -HUGE_PAGE_SIZE
.map:
    mov     rdi, total
    call    arena_take
    mov     rcx, [owner + table.arena]
    mov     [owner + table.arena], rax
    mov     [rax + arena.older], rcx
    mov     [rax + arena.size], total
    mov     qword [rax + arena.used], arena.entries
    jmp     .has_room
endproc

; arena_take: take zeroed pages, huge ones if the size fills one.
;   in:    rdi = size
;   out:   rax = the pages
;   fails: as arena_insert
proc arena_take
    cmp     rdi, HUGE_PAGE_SIZE
    jae     memory_take_huge
    jmp     memory_take
endproc

; table_walk: call a routine for each entry, in the order of memory.
;   in:    rdi = table*; rsi = routine(argument, entry*), which adds no key to
;          this table; rdx = argument
;   out:   nothing
proc table_walk
    alias   current,  rbx
    alias   routine,  rbp
    alias   argument, r12
    alias   offset,   r13
    save    current, routine, argument, offset

    mov     current, [rdi + table.arena]
    mov     routine, rsi
    mov     argument, rdx
    jmp     .check_arena
.next_arena:
    mov     offset.d, arena.entries
.next_entry:
    mov     rdi, argument
    lea     rsi, [current + offset]
    mov     eax, [rsi + entry.key_size]
    entry_bytes rax
    add     offset, rax
    call    routine
    cmp     offset, [current + arena.used]
    jb      .next_entry
    mov     current, [current + arena.older]
.check_arena:
    test    current, current
    jnz     .next_arena
    restore
    ret
endproc

; arena_release: give back a table's slots, backlog and arenas.
;   in:    rdi = table*, whose fields are then stale
;   out:   nothing
proc arena_release
    alias   current, rbx
    save    current

    mov     current, [rdi + table.arena]
    push    qword [rdi + table.backlog]
    call    arena_release_slots
    pop     rdi
    mov     esi, BATCH_SIZE
    call    memory_release
    jmp     .check_arena
.next_arena:
    mov     rdi, current
    mov     rsi, [current + arena.size]
    mov     current, [current + arena.older]
    call    memory_release
.check_arena:
    test    current, current
    jnz     .next_arena
    restore
    ret
endproc

; arena_release_slots: give back a table's slots, if it has any.
;   in:    rdi = table*
;   out:   nothing
proc arena_release_slots
    mov     rsi, [rdi + table.mask]
    lea     rsi, [(rsi + 1) * SLOT_SIZE]
    mov     rdi, [rdi + table.slots]
    jmp     memory_release
endproc
