; The hash of keys, and batches of keys to look up.

%ifndef HASH_INC
%define HASH_INC

%include "simd/buckets.inc"
%include "simd/keys.inc"

BATCH_KEYS equ TEXTS_AT_MOST

; A loop whose length depends on each key is mispredicted for every other key. So there are
; loops for images of at most 16, 32, 48 and 64 bytes, which treat all keys of a batch as
; if they had that size, and mask the rest.
KEY_STEP    equ SHORT_IMAGE
KEY_CLASSES equ LONG_IMAGE / KEY_STEP
; So many bytes after each key of a batch are readable, and IMAGE_HEAD before it.
KEY_PADDING equ LONG_IMAGE

struc key_batch
    .packed:  resb packed_keys_size
    .class:   resq 1                ; 0 for images of 16 bytes, and so on; KEY_CLASSES for none
    .texts:   resq 1                ; the keys as a text_list*, for KEY_CLASSES
    .weight:  resq 1                ; the rows that the look-up adds to an entry for each key
    .entries: resq BATCH_KEYS + BUCKETS_SPARE   ; from the look-up
    .room:    resb (BATCH_KEYS + 2) * LONG_IMAGE
endstruc
key_batch.count  equ packed_keys.count
key_batch.hashes equ packed_keys.hashes

; image_size REGISTER, CLASS: the distance between the images of a class below KEY_CLASSES.
%macro image_size 2
    imul    %1, %2, KEY_STEP
    cmp     %1, 2 * KEY_STEP
    jb      %%sized
    or      %1, KEY_STEP
%%sized:
    add     %1, KEY_STEP
%endmacro

extern hash_seed        ; (): once, before any other call
extern hash_key         ; (key, size) -> its hash
extern hash_batch       ; (key_batch* with its count, text_list*): pack and hash those keys
extern hash_joined      ; (key_batch*, text_list* of each column, their count) -> 0 if it could
extern keys_longest     ; (32-bit sizes, how many) -> the largest, but at most 32,767

%endif
