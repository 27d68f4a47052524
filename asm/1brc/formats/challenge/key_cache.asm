; The challenge's key cache: opening, growing and closing it.
;
; It holds the names that it has room for, each with its least and greatest value
; and a running sum, which are spilled into the worker's entries from time to time.
; It may decline or drop any name, whose rows then go through the general splitter.

%include "include/macros.inc"
%include "include/linux.inc"
%include "1brc/formats/challenge/budget.inc"
%include "1brc/formats/challenge/key_cache.inc"

; From here on, a cache is worth huge pages: it is read at random.
HUGE_FROM equ MIB

SMALL_CAPACITY equ 4 * KIB

; Any odd factors will do. Each new cache multiplies them by FACTOR_STEP.
FIRST_BUCKET_FACTOR equ 0x9e3779b1
FIRST_HOME_FACTOR   equ 0x2c9277b5
FACTOR_STEP         equ 0x5f356495

; A small cache tries so many factors for its keys before it takes any.
MOST_FACTORS equ 32

; step_factors: give the cache named `self` its next factors. Clobbers eax.
%macro step_factors 0
    imul    eax, [self + lookup.bucket_factor], FACTOR_STEP
    mov     [self + lookup.bucket_factor], eax
    imul    eax, [self + lookup.home_factor], FACTOR_STEP
    mov     [self + lookup.home_factor], eax
%endmacro

; large_shape CAPACITY: with more than 5 keys to a bucket, or fuller than 5/16, the largest
; buckets would seldom find free places.
%macro large_shape 1
    dd      %1, %1 / 16, %1 / 16 * 5, 0
%endmacro

; The shapes that a cache grows through. A larger one would not pay: its entries would
; miss the CPU's caches as often as the engine's do.
section .rodata
align 4, db 0
short_shapes:
    dd      SMALL_CAPACITY, FEW_BUCKETS, 512, 16
long_shapes:
    large_shape 2 * KIB
    large_shape 8 * KIB
    large_shape 32 * KIB
    large_shape 128 * KIB
last_shape:
    large_shape 512 * KIB

scratch_entry:
    istruc cached
    at cached.least, dd -1 << 31
    at cached.most,  dd ~(-1 << 31)
    iend
    times LONG_KEY_SIZE db 0

; key_cache_open: make an empty cache.
;   in:    rdi = key_cache*; rsi = SHORT_ENTRY_SIZE or LONG_ENTRY_SIZE; rdx = the
;          worker's cache*
;   out:   rax = 0
;   fails: rax = -ENOMEM
proc key_cache_open
    mov     [rdi + key_cache.entry_size], rsi
    mov     [rdi + key_cache.groups], rdx
    mov     dword [rdi + lookup.bucket_factor], FIRST_BUCKET_FACTOR
    mov     dword [rdi + lookup.home_factor], FIRST_HOME_FACTOR
    cmp     esi, SHORT_ENTRY_SIZE
    lea     rsi, [short_shapes]
    lea     rax, [long_shapes]
    cmovne  rsi, rax
    jmp     key_cache_allocate
endproc

; key_cache_allocate: give a cache new factors and new arrays, with only the scratch entry.
;   in:    rdi = key_cache*; rsi = key_cache_shape*
;   out:   rax = 0
;   fails: rax = -ENOMEM, and the cache is unchanged
proc key_cache_allocate
    save    self, shape, capacity, block_size

    ; The buckets' two arrays take less than a byte for each entry.
    mov     self, rdi
    mov     shape, rsi
    mov     capacity.d, [shape + key_cache_shape.capacity]
    mov     block_size, [self + key_cache.entry_size]
    add     block_size, owner_size + 1
    imul    block_size, capacity
    cmp     block_size, HUGE_FROM
    jb      .allocate
    add     block_size, HUGE_PAGE_SIZE - 1
    and     block_size, -HUGE_PAGE_SIZE
.allocate:
    invoke  budget_take, block_size
    test    rax, rax
    jz      .no_memory

    mov     [self + lookup.entries], rax
    ; A look-up reads a page before a key is put there, which would cost two faults.
    cmp     dword [shape + key_cache_shape.buckets], FEW_BUCKETS
    jne     .lay_out
    sys     SYS_madvise, rax, block_size, MADV_POPULATE_WRITE
.lay_out:
    mov     rax, [self + lookup.entries]
    mov     rcx, [self + key_cache.entry_size]
    imul    rcx, capacity
    add     rax, rcx
    mov     [self + key_cache.owners], rax
    imul    rcx, capacity, owner_size
    add     rax, rcx
    mov     [self + key_cache.heads], rax
    mov     edx, [shape + key_cache_shape.buckets]
    mov     [self + key_cache.buckets], rdx
    lea     rax, [rax + rdx * 4]
    mov     [self + lookup.displacements], rax

    ; Buckets and homes are the top bits of their products.
    bsr     edx, edx
    mov     ecx, 32
    sub     ecx, edx
    mov     [self + lookup.bucket_shift], ecx
    lea     eax, [capacity * PLACE_SCALE - PLACE_SCALE]
    mov     [self + lookup.home_mask], rax
    bsr     eax, eax
    mov     ecx, 31
    sub     ecx, eax
    mov     [self + lookup.home_shift], ecx
    step_factors

    mov     eax, [shape + key_cache_shape.room]
    mov     [self + key_cache.room], rax
    mov     [self + key_cache.shape], shape
    mov     [self + key_cache.block_size], block_size
    xor     eax, eax
    mov     [self + key_cache.cursor], rax

    ; The scratch entry comes first, so it is sure of its place. It takes no key's room.
    inc     qword [self + key_cache.room]
    invoke  key_cache_place, self, 0, &[scratch_entry], SCRATCH_OWNER
    restore
    ret

.no_memory:
    mov     rax, -ENOMEM
    restore
    ret
endproc

; key_cache_close: move all that a cache holds to the worker's entries, and free it.
;   in:    rdi = key_cache*
;   out:   nothing
proc key_cache_close
    save    rdi
    invoke  key_cache_spill, rdi, 1
    restore
    jmp     key_cache_release
endproc

; key_cache_release: free a cache's memory.
;   in:    rdi = key_cache*
;   out:   nothing
proc key_cache_release
    pass    [rdi + lookup.entries], [rdi + key_cache.block_size]
    jmp     budget_give
endproc

; key_cache_insert: offer a key to a cache. If it does not fit, the cache may grow or
; change its factors, so that the key's next row has a better chance.
;   in:    rdi = key_cache*; esi = hash; rdx = cached*, to be copied; rcx = the size of
;          its name
;   out:   nothing
proc key_cache_insert
    alias   shape, rsi
    save    self=rdi

    cmp     qword [self + key_cache.room], 0
    jl      .done
    jz      .grow
    call    key_cache_place
    test    eax, eax
    jnz     .no_place
.done:
    restore
    ret

.no_place:
    mov     shape, [self + key_cache.shape]
    mov     eax, [shape + key_cache_shape.rehashes]
    test    eax, eax
    jz      .done
    inc     qword [self + key_cache.rehashes]
    cmp     [self + key_cache.rehashes], rax
    jbe     .rebuild
.grow:
    mov     qword [self + key_cache.room], -1
    mov     shape, [self + key_cache.shape]
    lea     rax, [last_shape]
    cmp     shape, rax
    je      .done
    add     shape, key_cache_shape_size
.rebuild:
    mov     rdi, self
    restore
    jmp     key_cache_rebuild
endproc

; key_cache_separate: choose a small cache's factors so that no two of some keys share bucket
; and home. Trying them on a bitmap is far cheaper than another rebuild.
;   in:    rdi = key_cache*, with only the scratch entry, whose place no factor changes;
;          rsi = the key_cache* that has the keys
proc key_cache_separate
    alias   self,   r8
    alias   record, r9                  ; owner*
    alias   tries,  r10
    alias   home,   rdx
    %assign BITMAP_SIZE SMALL_CAPACITY * FEW_BUCKETS / 8
    frame   BITMAP_SIZE
    mov     self, rdi
    mov     tries.d, MOST_FACTORS
.next_factors:
    step_factors
    mov     rdi, rsp
    xor     eax, eax
    mov     ecx, BITMAP_SIZE / 8
    rep stosq
    mov     record, [rsi + key_cache.heads]     ; which follow the owners
.previous_place:
    sub     record, owner_size
    cmp     record, [rsi + key_cache.owners]
    jb      .done
    cmp     qword [record + owner.key_size], 0
    je      .previous_place
    mov     home.d, [record + owner.hash]
    split_hash self, eax, home.d
    lea     eax, [rax + home * (FEW_BUCKETS / PLACE_SCALE)]
    bts     [rsp], eax
    jnc     .previous_place
    dec     tries.d
    jnz     .next_factors
.done:
    restore
    ret
endproc

; key_cache_rebuild: move a cache's keys into new arrays. Any that finds no place there is
; spilled and dropped. Without memory, the cache stays as it is.
;   in:    rdi = key_cache*; rsi = the new key_cache_shape*
;   out:   nothing
proc key_cache_rebuild
    save    self=rdi, old_key, old_owner, left, shape=rsi
    frame   key_cache_size

    mov     rdi, rsp
    mov     rsi, self
    mov     ecx, key_cache_size
    rep movsb
    invoke  key_cache_allocate, self, shape
    test    rax, rax
    js      .done
    cmp     dword [shape + key_cache_shape.buckets], FEW_BUCKETS
    jne     .move
    invoke  key_cache_separate, self, rsp
.move:
    mov     old_key, [rsp + lookup.entries]
    mov     old_owner, [rsp + key_cache.owners]
    mov     left, [rsp + key_cache.shape]
    mov     left.d, [left + key_cache_shape.capacity]
.next_place:
    mov     rcx, [old_owner + owner.key_size]
    test    rcx, rcx
    jle     .advance                    ; free, or SCRATCH_OWNER
    invoke  key_cache_place, self, dword [old_owner + owner.hash], old_key, rcx
    test    eax, eax
    jz      .advance
    test    dword [old_key + cached.sum], (1 << COUNT_BITS) - 1
    jz      .advance
    invoke  key_cache_spill_key, [self + key_cache.groups], old_key, [old_owner + owner.key_size]
.advance:
    add     old_key, [self + key_cache.entry_size]
    add     old_owner, owner_size
    dec     left
    jnz     .next_place
    invoke  key_cache_release, rsp
.done:
    restore
    ret
endproc
