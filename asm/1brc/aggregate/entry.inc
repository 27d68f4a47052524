; An entry: one key, and what is known of its rows.
;
;   | states, as its shape lays them out | rows | key size | key ... |
;                                        ^ entry*
;
; The states lie before the entry, so code that handles only keys need not know
; the shape. An entry is 8-byte aligned. table/key.inc says how its key is stored.

%ifndef ENTRY_INC
%define ENTRY_INC

; So many bytes after a key are readable. Their contents mean nothing.
ENTRY_PADDING equ 64

struc entry
    .rows:     resq 1
    .key_size: resd 1
    .key:
endstruc

%endif
