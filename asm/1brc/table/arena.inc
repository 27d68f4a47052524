; An arena: memory that is handed out in order, and given back all at once.

%ifndef ARENA_INC
%define ARENA_INC

; So many bytes are readable before and after whatever an arena hands out.
ARENA_PADDING equ 64

; A zeroed arena is empty.
struc arena
    .cursor: resq 1
    .limit:  resq 1
    .first:  resq 1     ; the first of a chain of mappings
    .in_use: resq 1     ; the mapping that holds the cursor; 0 before the first
    .taken:  resq 1     ; bytes handed out
endstruc

extern arena_take       ; (arena*, size) -> room, 8-byte aligned and not cleared
extern arena_rewind     ; (arena*): forget what was taken, and keep the memory
extern arena_release    ; (arena*): give the memory back

%endif
