; A worker's key_cache of the keys that it met lately, as they are written in the
; input: quotes, blanks and the separator after them included. A hit saves both
; unquoting the key and searching the table. Each key has one slot, and a
; newcomer takes it over, so no input can make the key_cache slow, only useless.

%ifndef KEY_CACHE_INC
%define KEY_CACHE_INC

KEY_CACHE_TEXT_SIZE equ 32

; Starts the text of a key that the key_cache cannot hold. No row has two line ends.
KEY_CACHE_NO_TEXT equ CR | CR << 8

struc key_cache_slot
    .text:  resb KEY_CACHE_TEXT_SIZE     ; filled up with 0xff, so that a zeroed slot matches nothing
    .entry: resq 1
            resb CACHE_LINE - ($ - key_cache_slot)
endstruc

; Aligned to a cache line. A zeroed key_cache needs only key_cache_prepare.
struc key_cache
    .lone:    resb key_cache_slot_size   ; serves a small input, or when memory is short
    .slots:   resq 1
    .mask:    resq 1                ; the offset of the last slot
    .pages:   resq 1
    .dialect: resq 1                ; by which the texts were read
endstruc

extern key_cache_prepare     ; (key_cache*, the size of the chunk at hand)
extern key_cache_locate      ; (key_cache*, texts, how many, room for a key_cache_slot* each)
extern key_cache_filler      ; the vectors from N bytes before it leave N bytes, and fill the rest

%endif
