; The hash of keys, and batches of keys to look up.

%ifndef HASH_INC
%define HASH_INC

BATCH_KEYS equ 256

; A loop whose length depends on each key is mispredicted for every other key.
; So there are loops for keys of at most 16, 32, 48 and 64 bytes, which treat all
; keys of a batch as if they had that size, and mask the rest.
KEY_STEP    equ 16
KEY_CLASSES equ 4
KEY_PADDING equ KEY_STEP * KEY_CLASSES  ; so many bytes after each key are readable

struc key_batch
    .starts:  resq 1                ; the address of an array of addresses
    .sizes:   resq 1                ; and of 32-bit sizes
    .count:   resq 1                ; from 1 to BATCH_KEYS
    ; From hash_batch.
    .class:   resq 1                ; 0 for keys of up to 16 bytes, and so on; KEY_CLASSES for any
    .hashes:  resq BATCH_KEYS
    ; From the look-up.
    .entries: resq BATCH_KEYS
endstruc

extern hash_seed    ; (): once, before any other call
extern hash_key     ; (key, size) -> its hash
extern hash_batch   ; (key_batch*, slots, shift): also prefetch slots[hash >> shift]
extern keys_classify ; (key_batch*): set its class
extern keys_longest ; (32-bit sizes, how many) -> the largest, but at most 32,767

%endif
