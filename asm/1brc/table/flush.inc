; What the parts of a cache share.

%ifndef FLUSH_INC
%define FLUSH_INC

%include "1brc/table/cache.inc"

; An entry goes to the table with a *ticket*: its key's hash, in which the bits that no
; partition uses give way to the entry's index in a list.
;
;   63 .. 56    55 .. 40   39 .. 24   23 .. 0
;   partition   index      tag        slot
TICKET_INDEX     equ (TAG_SHIFT + TAG_BITS) / 8     ; both are offsets in bytes
TICKET_PARTITION equ 7

%if PARTITION_BITS != 8
    %error a ticket has one byte for its partition
%endif

; An array of tickets has room for so many more, which transfer_merge overwrites.
SPARE_TICKETS equ 64

SPOOL_ENTRIES equ 12 * KIB

struc spool
    .counts:  resd PARTITIONS           ; of the entries for each
    .entries: resq SPOOL_ENTRIES
    .tickets: resq SPOOL_ENTRIES
    .sorted:  resq SPOOL_ENTRIES + SPARE_TICKETS    ; by partition
endstruc

extern transfer_merge   ; (cache*, tickets*, their count from 1, the list of entry*): into its table

extern flush_map        ; (cache*): merge the entries of its map, which must then be opened anew
extern flush_first      ; (cache*) -> a number that differs from one flush to the next

extern spool_add        ; (cache*, key_batch*, hashed, of a class below KEY_CLASSES): fill its entries
extern spool_flush      ; (cache*): merge the entries of its spool

%endif
