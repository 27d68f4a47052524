; The table of keys: any bytes, any length, as many as memory holds. Each worker
; has its own. A zeroed table is empty, and entries never move.
;
; A key of several columns is stored so that it sorts column by column: they are
; joined by the bytes 0, 0, and a NUL within one becomes 0, 1. A key of one
; column is its bytes as they are, and a key of none is empty.

%ifndef TABLE_INC
%define TABLE_INC

%include "1brc/aggregate/stats.inc"

KEY_BLOCK equ 16

struc entry
    .stats:    resb stats_size
    .hash:     resd 1
    .key_size: resd 1
    .key:               ; filled up with zeros to whole KEY_BLOCKs, at least one
endstruc

struc table
    .count:   resq 1
    .limit:   resq 1    ; the count at which the slots double
    .slots:   resq 1
    .mask:    resq 1    ; the number of slots, less one
    .arena:   resq 1    ; the newest of the arenas that hold the entries
    .backlog: resq 1    ; rows that table_add has put off
    .waiting: resq 1    ; their bytes
endstruc

; A key given to table_find must have this many readable bytes after it.
TABLE_KEY_PADDING equ 32

extern table_seed       ; (): once, before any other call
extern table_find       ; (table*, key, size) -> entry*, made with no rows if the key is new
extern table_add        ; (table*, key, size, low, high half of a value, keys) -> entry*; with
                        ; more keys than that, mostly 0, as the row waits for table_settle
extern table_settle     ; (table*): count the rows that wait
extern table_merge      ; (into*, from*), both settled: from is used up
extern table_walk       ; (table*, routine, argument): call routine(argument, entry*) for each entry

%endif
