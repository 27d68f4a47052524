; A worker's memo of the keys that it met lately, as they are written in the
; input: quotes, blanks and the separator after them included. A hit saves both
; unquoting the key and searching the table. Each key has one slot, and a
; newcomer takes it over, so no input can make the memo slow, only useless.

%ifndef MEMO_INC
%define MEMO_INC

MEMO_TEXT_SIZE equ 32

; Starts the text of a key that the memo cannot hold. No row has two line ends.
MEMO_NO_TEXT equ CR | CR << 8

struc memo_slot
    .text:  resb MEMO_TEXT_SIZE     ; filled up with 0xff, so that a zeroed slot matches nothing
    .entry: resq 1
            resb CACHE_LINE - ($ - memo_slot)
endstruc

; Aligned to a cache line. A zeroed memo needs only memo_prepare.
struc memo
    .lone:    resb memo_slot_size   ; serves a small input, or when memory is short
    .slots:   resq 1
    .mask:    resq 1                ; the offset of the last slot
    .pages:   resq 1
    .dialect: resq 1                ; by which the texts were read
endstruc

extern memo_prepare     ; (memo*, the size of the chunk at hand)
extern memo_locate      ; (memo*, texts, how many, room for a memo_slot* each)
extern memo_filler      ; the vectors from N bytes before it leave N bytes, and fill the rest

%endif
