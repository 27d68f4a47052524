; Lists of a finished table's entries. Once no key will be looked up again, a partition has no
; use for its slots. So the first visit overwrites them with the entries' addresses, in the order
; of their memory, and the list costs nothing.

%include "include/macros.inc"
%include "1brc/table/table.inc"

struc listing
    .cursor:   resq 1
    .routine:  resq 1
    .argument: resq 1
endstruc

; table_visit: call a routine for each entry on a partition's list.
;   in:    rdi = table*; esi = the partition's number; rdx = routine(argument, entry*);
;          rcx = argument
proc table_visit
    imul    esi, partition_size
    add     rdi, rsi
    cmp     qword [rdi + map.count], 0
    je      .empty
    cmp     byte [rdi + partition.is_listed], 0
    je      list_make

    save    routine=rdx, argument=rcx, cursor, limit
    mov     cursor, [rdi + map.slots]
    mov     limit, [rdi + map.count]
    lea     limit, [cursor + limit * 8]
.next_entry:
    mov     rsi, [cursor]
    list_prefetch cursor
    invoke  routine, argument
    add     cursor, 8
    cmp     cursor, limit
    jb      .next_entry
    restore
.empty:
    ret
endproc

; list_make: make the first visit.
;   in:    rdi = partition*; rdx, rcx = as for table_visit
proc list_make
    frame   listing_size
    mov     byte [rdi + partition.is_listed], 1
    mov     rax, [rdi + map.slots]
    mov     [rsp + listing.cursor], rax
    mov     [rsp + listing.routine], rdx
    mov     [rsp + listing.argument], rcx
    invoke  map_walk, rdi, &[list_append], rsp
    restore
    ret
endproc

; list_append: list an entry, and hand it to the visit's routine.
;   in:    rdi = listing*; rsi = entry*
proc list_append
    mov     rax, [rdi + listing.cursor]
    mov     [rax], rsi
    add     rax, 8
    mov     [rdi + listing.cursor], rax
    mov     rax, [rdi + listing.routine]
    mov     rdi, [rdi + listing.argument]
    jmp     rax
endproc

; table_list: get a partition's list.
;   in:    rdi = table*; esi = the partition's number
;   out:   rax = an array of entry*; rdx = its length
proc table_list
    imul    esi, partition_size
    add     rdi, rsi
    cmp     qword [rdi + map.count], 0
    je      .listed
    cmp     byte [rdi + partition.is_listed], 0
    jne     .listed
    save    rdi
    invoke  list_make, rdi, rsi, &[.ignore]
    restore
.listed:
    mov     rax, [rdi + map.slots]
    mov     rdx, [rdi + map.count]
.ignore:
    ret
endproc

; table_filter: take the entries that a routine refuses off a partition's list.
;   in:    as table_visit; the routine gives eax = 1 to keep an entry, else 0
proc table_filter
    save    routine=rdx, argument=rcx, part, list, index, kept
    imul    part.d, esi, partition_size
    add     part, rdi
    call    table_list
    mov     list, rax
    xor     index.d, index.d
    xor     kept.d, kept.d
    jmp     .check_end
.next_entry:
    mov     rsi, [list + index * 8]
    mov     [list + kept * 8], rsi
    list_prefetch list + index * 8
    invoke  routine, argument
    mov     eax, eax
    add     kept, rax
    inc     index
.check_end:
    cmp     index, [part + map.count]
    jb      .next_entry
    mov     [part + map.count], kept
    restore
    ret
endproc
