; The pairs of a group and a text, which `distinct` counts.
;
; A group has a *counter* for each such column, which never moves, so its address can stand
; for the group's key and the column. The 64 counters of one *bank* share an entry of
; the_pairs for each text. A few groups that have the same texts thus need few entries.
;
;   a counter's address    | its bank, 39 bits | its bit, 6 bits | 0 0 0 |
;   an entry               | a bit for each counter, in place of .rows | size | the bank | the text |

%ifndef PAIRS_INC
%define PAIRS_INC

%include "1brc/table/table.inc"

COUNTER_SHIFT  equ 3
BANK_SHIFT     equ COUNTER_SHIFT + 6
PAIR_HEAD      equ 5                    ; the bytes of the bank

extern the_pairs

extern pairs_own_counters   ; (an entry* of the_groups, its shape*): give it its counters, if it has none
extern pairs_copy_counters  ; (cache*, an entry* of it): give it those of its key
extern pairs_count          ; (): after the last flush, add every pair to its counter

; first_counter REGISTER, ENTRY: the counter of an entry's bit 0.
%macro first_counter 2
    mov     %1, [%2 + entry.key]
    shl     %1, 64 - 8 * PAIR_HEAD
    shr     %1, 64 - 8 * PAIR_HEAD - BANK_SHIFT
%endmacro

%endif
