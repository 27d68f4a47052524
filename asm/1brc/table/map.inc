; A hash map from keys to entries. A worker's cache is one, and so is each
; partition of a table. It has one owner at a time.

%ifndef MAP_INC
%define MAP_INC

%include "simd/buckets.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/table/arena.inc"
%include "1brc/table/hash.inc"

; simd/buckets.inc says what a slot holds. No map uses any bit of a hash twice:
;
;   63 ........ 40   39 .. 24   23 ............ 0
;   slot in a cache    tag      slot in a partition
;   63 .. 56: the partition
;
; As a cache goes by the top bits, its slots list the keys partition by partition.

; A cache with so many slots and fewer keys is *sparse*: nearly every key lies in its first slot.
; In any other map a key's first slot begins a bucket.
SPARSE_SLOTS equ 32 * KIB
SPARSE_KEYS  equ 2 * KIB
; With fewer slots than these, a map stays in the second-level cache.
NEAR_SLOTS   equ 64 * KIB

; Entries start at multiples of these. A partition packs them, and a cache keeps
; them from straddling more cache lines than they must.
PARTITION_GRAIN equ 8
CACHE_GRAIN     equ CACHE_LINE / 2

struc map
    .slots:      resq 1
    .mask:       resq 1     ; the number of slots, less one
    .shift:      resq 1     ; a key's first slot is (hash >> .shift) & .firsts
    .firsts:     resq 1     ; the mask, less its low bits if there are buckets
    .count:      resq 1
    .limit:      resq 1     ; the count at which the slots double
    .shape:      resq 1
    .arena:      resq 1     ; arena*: the present owner's, which gives the map more memory
    .grain:      resq 1     ; CACHE_GRAIN or PARTITION_GRAIN, which also tells which it is
    ; Entries lie one after another in a chain of pages, and do not move.
    .page:       resq 1     ; the newest
    .cursor:     resq 1     ; the room that is left in it
    .page_limit: resq 1
    .spare:      resq 1     ; outgrown slots, which are to be the next page; or 0
    .spare_size: resq 1
endstruc

; choose_slot: put in rax the first slot of a bucket that has the tag, and set ZF; or else its last.
; The registers are those named `slots`, `place` and `tag`.
%macro choose_slot 0
    mov     rax, [slots + place * SLOT_SIZE]
    %assign %%probe 1
    %rep    BUCKET_SLOTS - 1
        cmp     ax, tag.w
        cmovne  rax, [slots + (place + %%probe) * SLOT_SIZE]
        %assign %%probe %%probe + 1
    %endrep
    cmp     ax, tag.w
%endmacro

; first_free INDEX, BUCKET: find the first free slot of a bucket whose last is free. They fill in order.
%macro first_free 2
    mov     %1, BUCKET_SLOTS - 1
    %assign %%probe 0
    %rep    BUCKET_SLOTS - 1
        cmp     qword [%2 + %%probe * SLOT_SIZE], 1
        sbb     %1, 0
        %assign %%probe %%probe + 1
    %endrep
%endmacro

; A map must be opened before any other use.
extern map_open_slots   ; (map*, slots): make it empty; its shape, arena and grain are set
extern map_insert       ; (map*, key, size, hash) -> entry* with no rows, for a key that it lacks
extern map_resize       ; (map*, slots): give it more
extern map_walk         ; (map*, routine, argument): call routine(argument, entry*) for each entry
extern map_widen        ; (map*): move every entry into a new, wide one
extern map_find         ; (map*, key, size, hash) -> entry*, inserted if the key is new
extern map_find_batch   ; (map*, key_batch*, first, end): so for those keys of a batch

%endif
