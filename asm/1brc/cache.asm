; The life of a cache of keys: opening, growing, and spilling into the table.
;
; The worker's table holds every key, with exact statistics of any size. A cache
; holds those that it has room for, with limits and a narrow running sum. It may
; decline or drop any key, whose rows then just take the general parser's way.

%use ifunc
%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/memory.inc"
%include "1brc/cache.inc"
%include "1brc/table.inc"

PLACES_PER_BUCKET equ 2
GROWTH            equ 4

; Beyond this, the entries would miss the CPU's caches as the table's do.
MOST_ENTRY_BYTES equ 32 * MIB

; From here on, the cache is worth a huge page: it is read at random.
HUGE_FROM equ 512 * KIB

UNITS_PER_TENTH equ 100_000_000_000_000_000

; cache_open: make an empty cache.
;   in:    rdi = cache*; rsi = entry size; rdx = capacity, a power of 2
;   out:   rax = 0
;   fails: rax = -ENOMEM, and the cache is unchanged
proc cache_open
    alias   self,       rbx
    alias   entry_size, rbp
    alias   capacity,   r12
    alias   block_size, r13
    save    self, entry_size, capacity, block_size

    mov     self, rdi
    mov     entry_size, rsi
    mov     capacity, rdx
    lea     block_size, [entry_size + 8 + owner_size + (2 + 4) / PLACES_PER_BUCKET]
    imul    block_size, capacity
    cmp     block_size, HUGE_FROM
    jb      .allocate
    add     block_size, HUGE_PAGE_SIZE - 1
    and     block_size, -HUGE_PAGE_SIZE
.allocate:
    mov     rdi, block_size
    call    memory_try_huge
    test    rax, rax
    jz      .no_memory

    mov     [self + lookup.entries], rax
    mov     rcx, entry_size
    imul    rcx, capacity
    add     rax, rcx
    mov     [self + lookup.sums], rax
    lea     rax, [rax + capacity * 8]
    mov     [self + lookup.displacements], rax
    lea     rax, [rax + capacity * (2 / PLACES_PER_BUCKET)]
    mov     [self + cache.heads], rax
    lea     rax, [rax + capacity * (4 / PLACES_PER_BUCKET)]
    mov     [self + cache.owners], rax

    lea     eax, [capacity * PLACE_SCALE - PLACE_SCALE]
    mov     [self + lookup.home_mask], rax
    bsr     eax, eax
    mov     ecx, 31
    sub     ecx, eax
    mov     [self + lookup.home_shift], rcx
    add     ecx, ilog2e(PLACE_SCALE * PLACES_PER_BUCKET)
    mov     [self + lookup.bucket_shift], rcx

    ; In a cache fuller than 5/8, large buckets would rarely find free places.
    lea     eax, [capacity * 5]
    shr     eax, 3
    mov     [self + cache.room], rax
    mov     [self + cache.entry_size], entry_size
    mov     [self + cache.capacity], capacity
    mov     [self + cache.block_size], block_size
    xor     eax, eax
    mov     [self + cache.cursor], rax
    restore
    ret

.no_memory:
    mov     rax, -ENOMEM
    restore
    ret
endproc

; cache_close: move all that a cache holds into the table, and free it.
;   in:    rdi = cache*
;   out:   nothing
proc cache_close
    save    rdi
    mov     esi, 1
    call    cache_spill
    restore
    jmp     cache_release
endproc

; cache_release: free a cache's memory.
;   in:    rdi = cache*
;   out:   nothing
proc cache_release
    mov     rsi, [rdi + cache.block_size]
    mov     rdi, [rdi + lookup.entries]
    jmp     memory_release
endproc

; cache_insert: offer a key to a cache, which grows if it is full.
;   in:    rdi = cache*; esi = hash; rdx = cached*, to be copied; rcx = the key's
;          entry* in the table
;   out:   nothing
proc cache_insert
    cmp     qword [rdi + cache.room], 0
    jg      cache_place
    jl      .declined

    save    rdi, rsi, rdx, rcx
    call    cache_grow
    restore
    jmp     cache_insert
.declined:
    ret
endproc

; cache_grow: move a cache's keys into a larger one.
;   in:    rdi = cache*
;   out:   nothing; cache.room is -1 if it cannot grow
proc cache_grow
    alias   self,     rbx
    alias   old_key,  rbp
    alias   old_owner, r12
    alias   left,     r13
    save    self, old_key, old_owner, left
    frame   cache_size

    mov     self, rdi
    mov     qword [self + cache.room], -1
    mov     rax, [self + cache.capacity]
    imul    rax, [self + cache.entry_size]
    cmp     rax, MOST_ENTRY_BYTES
    jae     .done

    mov     esi, 1
    call    cache_spill
    mov     rdi, rsp
    mov     rsi, self
    mov     ecx, cache_size
    rep movsb
    mov     rdi, self
    mov     rsi, [self + cache.entry_size]
    imul    rdx, [self + cache.capacity], GROWTH
    call    cache_open
    test    rax, rax
    js      .done

    mov     old_key, [rsp + lookup.entries]
    mov     old_owner, [rsp + cache.owners]
    mov     left, [rsp + cache.capacity]
.next_place:
    mov     rcx, [old_owner + owner.entry]
    jrcxz   .advance
    mov     rdi, self
    mov     esi, [old_owner + owner.hash]
    mov     rdx, old_key
    call    cache_place
.advance:
    add     old_key, [self + cache.entry_size]
    add     old_owner, owner_size
    dec     left
    jnz     .next_place
    mov     rdi, rsp
    call    cache_release
.done:
    restore
    ret
endproc

; cache_spill: move the larger counts, with their sums and limits, into the table.
;   in:    rdi = cache*; esi = the least count to move, a power of 2
;   out:   nothing
proc cache_spill
    alias   self,  rbx
    alias   index, rbp
    alias   large, r12
    alias   sums,  r13
    save    self, index, large, sums

    mov     self, rdi
    mov     large.d, 1 << COUNT_BITS
    sub     large.d, esi
    mov     sums, [self + lookup.sums]
    mov     index, [self + cache.capacity]
.next_place:
    dec     index
    js      .done
    test    [sums + index * 8], large.d
    jz      .next_place

    imul    rdi, index, owner_size
    add     rdi, [self + cache.owners]
    mov     rdi, [rdi + owner.entry]
    mov     rsi, [self + cache.entry_size]
    imul    rsi, index
    add     rsi, [self + lookup.entries]
    mov     rdx, [sums + index * 8]
    mov     qword [sums + index * 8], 0
    call    cache_spill_key
    jmp     .next_place
.done:
    restore
    ret
endproc

; widen FIELD: store the tenths of the addend in rax as a 128-bit value. Clobbers rdx.
%macro widen 1
    sar     rax, COUNT_BITS
    imul    units
    mov     [rsp + %1], rax
    mov     [rsp + %1 + 8], rdx
%endmacro

; cache_spill_key: add one key's limits and sum to its exact statistics.
;   in:    rdi = entry*; rsi = cached*; rdx = the sum of its addends
;   out:   nothing
proc cache_spill_key
    alias   units, rcx
    frame   stats_size

    mov     units, UNITS_PER_TENTH
    mov     rax, rdx
    and     edx, (1 << COUNT_BITS) - 1
    mov     [rsp + stats.count], rdx
    widen   stats.sum
    sar     rdx, 63
    mov     [rsp + stats.sum + 16], rdx
    movsxd  rax, dword [rsi + cached.least]
    widen   stats.min
    movsxd  rax, dword [rsi + cached.most]
    widen   stats.max

    ; This cannot overflow: nobody can read 2^64 rows.
    add     rdi, entry.stats
    mov     rsi, rsp
    call    stats_merge
    restore
    ret
endproc
