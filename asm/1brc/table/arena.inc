; The memory behind a table.

%ifndef ARENA_INC
%define ARENA_INC

%include "1brc/table/table.inc"

; A slot is 0, or an entry's address above a tag. Addresses have 47 bits.
SLOT_SIZE     equ 8
SLOT_TAG_BITS equ 16

BATCH_SIZE equ 4 * KIB

; slot_tag TAG, HASH: the high bits of a 32-bit hash; the low ones pick the slot.
%macro slot_tag 2
    mov     %1, %2
    shr     %1, 32 - SLOT_TAG_BITS
%endmacro

; entry_bytes REGISTER: turn the size of a key into that of its entry.
%macro entry_bytes 1
    cmp     %1, 1
    adc     %1, KEY_BLOCK - 1           ; the empty key has a block too
    and     %1, -KEY_BLOCK
    add     %1, entry_size
%endmacro

extern table_hash       ; (key in rsi, size in rdx) -> rdx = its hash; table.asm has the rest
extern arena_insert     ; (table*, key, size, hash) -> entry*, for a key that is not there
extern arena_take       ; (size) -> zeroed pages, huge if the size fills one
extern arena_release    ; (table*): give back all its memory

%endif
