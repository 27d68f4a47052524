; A worker's cache, and the flush that moves it into the table.
;
; While the keys fit a cache, no row touches shared memory. A cache that has used
; its budget looks at how often its keys came:
;
;   - If they repeat, they may all fit the large budget, and it goes on to that.
;   - If not, most rows would miss whatever its size. It gives back its memory and
;     turns to its spool. Now and then it tries a small map again, in case the keys
;     have begun to repeat.
;
; So a thread's memory is bounded, and the table holds each key once.

%include "include/macros.inc"
%include "1brc/table/flush.inc"

SMALL_BUDGET equ MIB + MIB / 2
FIRST_BUDGET equ 8 * MIB
LARGE_BUDGET equ 32 * MIB
FIRST_SLOTS  equ KIB
SMALL_SLOTS  equ 16 * KIB

SPOOLED_FLUSHES equ 63

; Keys count as repeating from 1.25 look-ups a key on. This shift gives the quarter.
REPEAT_SHIFT equ 2

; The values kept for percentiles count an eighth towards a budget. A flush
; copies them, and saves memory only where they repeat.
HELD_SHIFT equ 3

; cache_open: set up a cache.
;   in:    rdi = cache*, zeroed or closed; rsi = table*; rdx = shape*
proc cache_open
    mov     [rdi + cache.table], rsi
    mov     [rdi + map.shape], rdx
    lea     rax, [rdi + cache.memory]
    mov     [rdi + map.arena], rax
    mov     qword [rdi + map.grain], CACHE_GRAIN
    mov     qword [rdi + cache.spooling], 0
    mov     qword [rdi + cache.budget], FIRST_BUDGET
    mov     esi, FIRST_SLOTS
    jmp     map_open_slots
endproc

; cache_find: find or make the entries of a batch of keys, and add its weight to their rows.
;   in:    rdi = cache*; rsi = key_batch*, hashed
;   out:   key_batch.entries, which last until the next flush. In the spool, equal keys
;          get an entry each
;   fails: with a message, without memory
proc cache_find
    cmp     qword [rdi + cache.spooling], 0
    je      .look_up
    cmp     qword [rsi + key_batch.class], KEY_CLASSES
    jb      spool_add
.look_up:
    xor     edx, edx
    mov     rcx, [rsi + key_batch.count]
    add     [rdi + cache.lookups], rcx
    jmp     map_find_batch
endproc

; cache_trim: flush a cache if it has used up its budget, and choose the next; or make it sparse.
;   in:    rdi = cache*
;   fails: with a message, without memory
proc cache_trim
    alias   self, rbx

    mov     rax, [rdi + cache.held]
    sar     rax, HELD_SHIFT
    add     rax, [rdi + cache.memory + arena.taken]
    cmp     rax, [rdi + cache.budget]
    jae     .full
    cmp     qword [rdi + cache.spooled], SPOOL_ENTRIES - BATCH_KEYS
    ja      .full
    cmp     qword [rdi + map.mask], SPARSE_SLOTS - 1
    jb      .small
.done:
    ret

    ; Few keys get a sparse map, once there have been enough rows to repay its slots.
.small:
    mov     esi, SPARSE_SLOTS
    cmp     [rdi + cache.lookups], rsi
    jb      .done
    cmp     qword [rdi + map.count], SPARSE_KEYS
    jb      map_resize
    ret

.spooling:
    dec     qword [rdi + cache.spooling]
    jmp     cache_flush

.full:
    cmp     qword [rdi + cache.spooling], 0
    jne     .spooling
    mov     rax, [rdi + map.count]
    shr     rax, REPEAT_SHIFT
    add     rax, [rdi + map.count]
    cmp     [rdi + cache.lookups], rax
    jb      .too_many_keys
    cmp     qword [rdi + cache.budget], FIRST_BUDGET
    ja      cache_flush
    mov     eax, FIRST_BUDGET
    mov     ecx, LARGE_BUDGET
    cmove   eax, ecx
    mov     [rdi + cache.budget], rax
    ret

.too_many_keys:
    mov     qword [rdi + cache.spooling], SPOOLED_FLUSHES
    cmp     qword [rdi + cache.budget], SMALL_BUDGET
    je      cache_flush
    save    self=rdi
    call    cache_close
    mov     qword [self + cache.budget], SMALL_BUDGET
    pass    self, SMALL_SLOTS
    restore
    jmp     map_open_slots
endproc

; cache_flush: merge a cache's entries into its table, and make it empty.
;   in:    rdi = cache*
;   fails: with a message, without memory
proc cache_flush
    save    rdi
    call    cache_drain
    restore
    add     rdi, cache.memory
    call    arena_rewind
    sub     rdi, cache.memory
    mov     rsi, [rdi + map.mask]
    inc     rsi
    jmp     map_open_slots
endproc

; cache_close: merge a cache's entries into its table, and give back its memory.
;   in:    rdi = cache*, which may be zeroed
;   out:   nothing; the cache must be opened again before its next use
;   fails: with a message, without memory
proc cache_close
    save    rdi
    call    cache_drain
    restore
    add     rdi, cache.memory
    jmp     arena_release
endproc

; cache_widen: make a cache's entries wide.
;   in:    rdi = cache*
;   fails: with a message, without memory
proc cache_widen
    save    rdi
    call    spool_flush
    restore
    jmp     map_widen
endproc

; cache_drain: merge a cache's entries into its table.
;   in:    rdi = cache*
;   fails: with a message, without memory
proc cache_drain
    save    rdi
    mov     qword [rdi + cache.held], 0
    mov     qword [rdi + cache.lookups], 0
    call    spool_flush
    restore
    jmp     flush_map
endproc
