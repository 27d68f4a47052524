; A worker's cache of the challenge's keys, laid out for the kernels.

%ifndef KEY_CACHE_INC
%define KEY_CACHE_INC

%include "simd/challenge.inc"

; What the cache knows about the key at a place, and the kernels need not. The
; keys of a bucket form a list: a link is a place plus 1, and 0 ends the list.
struc owner
    .key_size: resq 1       ; without the semicolon; 0 if the place is free
    .hash:     resd 1
    .next:     resd 1       ; the next key of the same bucket, as a link
endstruc

; The owner.key_size of the scratch entry, which is placed and moved like a key.
SCRATCH_OWNER equ -1

OWNER_SCALE equ owner_size / PLACE_SCALE

; owner_of OWNER, PLACE: the address of a place's owner, in the cache named `self`.
%macro owner_of 2
    mov     %1, [self + key_cache.owners]
    lea     %1, [%1 + (%2) * OWNER_SCALE]
%endmacro

struc key_cache
    .lookup:     resb lookup_size
    .groups:     resq 1     ; the worker's cache*, into which it spills
    .owners:     resq 1
    .heads:      resq 1     ; the first key of each bucket, as a 32-bit link
    .entry_size: resq 1
    .buckets:    resq 1
    .room:       resq 1     ; keys that it takes before it must grow; -1 if it could not
    .cursor:     resq 1     ; the place to offer to the next key
    .shape:      resq 1     ; key_cache_shape*
    .rehashes:   resq 1     ; so far
    .block_size: resq 1     ; of the memory at lookup.entries, which holds all the arrays
endstruc

; A count has COUNT_BITS bits. Spilling those that have reached SPILL_COUNT, at
; least once in SPILL_ROWS rows, keeps them from overflowing.
SPILL_COUNT equ 1 << 16
SPILL_ROWS  equ (1 << COUNT_BITS) - SPILL_COUNT

; A cache's size. With FEW_BUCKETS it is small: the kernels find places faster,
; but it takes few keys, and often needs other factors to tell them apart.
struc key_cache_shape
    .capacity: resd 1       ; in entries, a power of 2
    .buckets:  resd 1       ; a power of 2
    .room:     resd 1       ; keys that it takes
    .rehashes: resd 1       ; how often it may try other factors
endstruc

extern key_cache_open   ; (key_cache*, entry size, the worker's cache*) -> 0 or -ENOMEM
extern key_cache_close  ; (key_cache*): spill everything, and free the memory
extern key_cache_insert ; (key_cache*, hash, cached* to copy, its name's size); may decline
extern key_cache_spill  ; (key_cache*, least count): move figures to the worker's entries
extern key_cache_spill_key ; (the worker's cache*, cached* with a count, its name's size): so for one
extern key_cache_place  ; as key_cache_insert, if there is room -> 0, or -1 without a place

%endif
