; The memory of a hash map: its slots, and the pages that hold its entries.
;
; All of it comes from the arena of whichever thread owns the map, so that 256
; small partitions share huge pages. An arena takes nothing back, but little is
; lost: outgrown slots become the next page of entries.

%include "include/macros.inc"
%include "1brc/table/map.inc"

; A new page grows with the map, between these sizes.
SMALLEST_PAGE  equ 320
LARGEST_PAGE   equ 16 * KIB
PAGE_PER_ENTRY equ 16

; How many 32nds of its slots a map fills. A cache is probed for every row, and a partition
; is where the memory goes.
CACHE_FILL     equ 13
PARTITION_FILL equ 20

; A walk prefetches so many cache lines ahead, and so many of the next page.
WALK_AHEAD equ 16

; Entries are written in whole vectors, which may reach this far past their end.
VECTOR equ 16

struc page
    .older:   resq 1
    .end:     resq 1    ; of its entries, once it is not the newest
endstruc                ; the entries start at the next cache line

; entry_end END, ENTRY, GRAIN: with a key's size in END, turn that into the address
; after the entry. Clobbers rax.
%macro entry_end 3
    mov     rax, %3
    lea     %1, [%2 + %1 + entry.key - 1]
    add     %1, rax
    neg     rax
    and     %1, rax
%endmacro

; first_entry REGISTER, PAGE: where a page's entries start.
%macro first_entry 2
    lea     %1, [%2 + page_size + CACHE_LINE - 1]
    and     %1, -CACHE_LINE
%endmacro

; A page needs this much besides the states and the key of an entry.
PAGE_OVERHEAD equ page_size + CACHE_LINE + entry.key + CACHE_GRAIN + VECTOR

; map_open_slots: make a map empty.
;   in:    rdi = map*, with its shape, arena and grain; rsi = slots, a power of 2
;   fails: with a message, without memory
proc map_open_slots
    xor     eax, eax
    mov     [rdi + map.count], rax
    mov     [rdi + map.page], rax
    mov     [rdi + map.cursor], rax
    mov     [rdi + map.page_limit], rax
    mov     [rdi + map.spare], rax
    mov     [rdi + map.spare_size], rax
    jmp     map_take_slots
endproc

; map_take_slots: give a map new, empty slots.
;   in:    rdi = map*; rsi = how many, a power of 2
;   fails: with a message, without memory
proc map_take_slots
    save    self=rdi, count=rsi

    ; The slots are stored before their mask, since a transfer reads both without the lock.
    invoke  arena_take, [self + map.arena], &[(count + BUCKET_SLOTS - 1) * SLOT_SIZE]
    add     rax, (BUCKET_SLOTS - 1) * SLOT_SIZE
    and     rax, -BUCKET_SLOTS * SLOT_SIZE
    mov     [self + map.slots], rax
    lea     rax, [count - 1]
    mov     [self + map.mask], rax
    and     rax, -BUCKET_SLOTS
    mov     [self + map.firsts], rax
    imul    rax, count, PARTITION_FILL
    xor     ecx, ecx
    cmp     qword [self + map.grain], PARTITION_GRAIN
    je      .chosen
    bsr     rdx, count
    mov     ecx, 64
    sub     ecx, edx
    imul    rax, count, CACHE_FILL
    cmp     count, SPARSE_SLOTS
    jne     .chosen
    cmp     qword [self + map.count], SPARSE_KEYS
    jae     .chosen
    mov     eax, SPARSE_KEYS * 32
    or      qword [self + map.firsts], BUCKET_SLOTS - 1
.chosen:
    shr     rax, 5
    mov     [self + map.limit], rax
    mov     [self + map.shift], rcx

    mov     rdi, [self + map.slots]
    mov     rcx, count
    xor     eax, eax
    rep stosq
    restore
    ret
endproc

; map_insert: make the entry of a key that a map lacks.
;   in:    rdi = map*; rsi = key; rdx = its size; rcx = its hash
;   out:   rax = entry*, with no rows
;   fails: with a message, without memory
;   reads: a vector past the key
proc map_insert
    alias   self,  rdi
    alias   key,   rsi
    alias   size,  rdx
    alias   hash,  rcx
    alias   made,  r8
    alias   after, r9
    alias   form,  r10

.try:
    mov     rax, [self + map.count]
    cmp     rax, [self + map.limit]
    jae     .make_room
    mov     form, [self + map.shape]
    mov     made, [self + map.cursor]
    add     made, [form + shape.size]
    mov     after, size
    entry_end after, made, [self + map.grain]
    cmp     after, [self + map.page_limit]
    ja      .make_room
    inc     qword [self + map.count]

    mov     rax, [self + map.cursor]
    mov     [self + map.cursor], after
    mov     r11, [form + shape.blank]
    sub     r11, rax
    jmp     .check_states
.next_state:
    mov     r9, [r11 + rax]
    mov     [rax], r9
    add     rax, 8
.check_states:
    cmp     rax, made
    jb      .next_state

    xor     eax, eax
    mov     [made + entry.rows], rax
    mov     [made + entry.key_size], size.d
.next_vector:
    movdqu  xmm0, [key + rax]
    movdqu  [made + entry.key + rax], xmm0
    add     rax, VECTOR
    cmp     rax, size
    jb      .next_vector

    pass    rdi, made, hash
    jmp     map_place

.make_room:
    save    self, key, size, hash
    invoke  map_make_room, rdi, size
    restore
    jmp     .try
endproc

; map_place: put an entry into the first free slot from its own on.
;   in:  rdi = map*; rsi = entry*; rdx = its key's hash
;   out: rax = the entry*
proc map_place
    alias   slots, r8
    alias   index, r9

    mov     slots, [rdi + map.slots]
    mov     ecx, [rdi + map.shift]
    mov     index, rdx
    shr     index, cl
    and     index, [rdi + map.firsts]
    shr     rdx, TAG_SHIFT
    movzx   edx, dx
    mov     rax, rsi
    shl     rsi, TAG_BITS
    or      rsi, rdx
    test    byte [rdi + map.firsts], 1
    jnz     .sparse
.next_bucket:
    lea     rdx, [slots + index * SLOT_SIZE]
    add     index, BUCKET_SLOTS
    and     index, [rdi + map.firsts]
    cmp     qword [rdx + (BUCKET_SLOTS - 1) * SLOT_SIZE], 0
    jne     .next_bucket
    first_free index, rdx
    mov     [rdx + index * SLOT_SIZE], rsi
    ret

.sparse:
    dec     index
.next_slot:
    inc     index
    and     index, [rdi + map.mask]
    cmp     qword [slots + index * SLOT_SIZE], 0
    jne     .next_slot
    mov     [slots + index * SLOT_SIZE], rsi
    ret
endproc

; map_make_room: double the slots if they are at their limit, or else begin a page.
;   in:    rdi = map*; rsi = the size of the key that is to be inserted
;   fails: with a message, without memory
proc map_make_room
    alias   self, rbx
    alias   size, rbp

    mov     rax, [rdi + map.count]
    cmp     rax, [rdi + map.limit]
    jae     .double

    save    self=rdi, size
    mov     rax, [self + map.shape]
    add     rsi, [rax + shape.size]
    add     rsi, PAGE_OVERHEAD
    mov     rax, [self + map.spare]
    mov     size, [self + map.spare_size]
    cmp     size, rsi
    jb      .new_memory
    mov     qword [self + map.spare_size], 0
.link:
    mov     rcx, [self + map.page]
    mov     [rax + page.older], rcx
    mov     [self + map.page], rax
    jrcxz   .linked
    mov     rdx, [self + map.cursor]
    mov     [rcx + page.end], rdx
.linked:
    lea     rcx, [rax + size - VECTOR]
    mov     [self + map.page_limit], rcx
    first_entry rax, rax
    mov     [self + map.cursor], rax
    restore
    ret

.new_memory:
    imul    size, [self + map.count], PAGE_PER_ENTRY
    add     size, SMALLEST_PAGE
    mov     eax, LARGEST_PAGE
    cmp     size, rax
    cmova   size, rax
    cmp     size, rsi
    cmovb   size, rsi
    invoke  arena_take, [self + map.arena], size
    jmp     .link

.double:
    mov     rsi, [rdi + map.mask]
    lea     rsi, [(rsi + 1) * 2]
    jmp     map_resize
endproc

; map_resize: give a map more slots.
;   in:    rdi = map*; rsi = how many, a power of 2
;   fails: with a message, without memory
proc map_resize
    save    self=rdi

    mov     rax, [self + map.slots]
    mov     [self + map.spare], rax
    imul    rax, [self + map.mask], SLOT_SIZE
    mov     [self + map.spare_size], rax
    call    map_take_slots
    pass    self, &[map_place_again], self
    restore
    jmp     map_walk
endproc

; map_place_again: give an entry its slot. It does not keep its hash, which would
; take more memory than hashing it again takes time.
;   in:  rdi = map*; rsi = entry*
proc map_place_again
    save    rdi, rsi
    invoke  hash_key, &[rsi + entry.key], dword [rsi + entry.key_size]
    restore
    mov     rdx, rax
    jmp     map_place
endproc

; map_walk: call a routine for each entry, in the order of memory.
;   in:  rdi = map*, which may be zeroed; rsi = routine(argument, entry*), which
;        adds no key to this map; rdx = argument
proc map_walk
    save    current, cursor, limit, states, routine, argument
    frame   8

    mov     rax, [rdi + map.grain]
    mov     [rsp], rax
    mov     routine, rsi
    mov     argument, rdx
    mov     current, [rdi + map.page]
    test    current, current
    jz      .done
    mov     limit, [rdi + map.cursor]
    mov     states, [rdi + map.shape]
    mov     states, [states + shape.size]
.next_page:
    first_entry cursor, current
    mov     current, [current + page.older]
%assign line 0
%rep WALK_AHEAD
    prefetcht0 [current + line * CACHE_LINE]
    %assign line line + 1
%endrep
    jmp     .check_end
.next_entry:
    prefetcht0 [cursor + WALK_AHEAD * CACHE_LINE]
    prefetcht0 [cursor + (WALK_AHEAD + 1) * CACHE_LINE]
    lea     rsi, [cursor + states]
    mov     cursor.d, [rsi + entry.key_size]
    entry_end cursor, rsi, [rsp]
    invoke  routine, argument
.check_end:
    cmp     cursor, limit
    jb      .next_entry
    test    current, current
    jz      .done
    mov     limit, [current + page.end]
    jmp     .next_page
.done:
    restore
    ret
endproc
