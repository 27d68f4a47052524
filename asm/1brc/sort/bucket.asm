; Sorting a bucket of entries, one word of their order at a time.
;
; Comparing whole keys would follow two pointers for each comparison, and read a
; common prefix again and again. Instead, each entry is paired with its first
; word, and the pairs are sorted by that. Those with equal words then form a
; group, which is sorted by the next word. So every byte of a key is read once.
;
; Groups wait on a list, not on the call stack, as keys may share megabytes.

%include "include/macros.inc"
%include "1brc/aggregate/entry.inc"
%include "1brc/sort/bucket.inc"
%include "1brc/sort/order.inc"
%include "1brc/sort/radix.inc"

; How many items ahead an entry is fetched into the cache.
PREFETCH_ITEMS equ 24

struc group
    .start:  resq 1     ; item*
    .end:    resq 1
    .wanted: resq 1     ; the end of the items that need an order
    .place:  resb place_size
endstruc

; The scratch space holds the items, as many spare ones, the radix sort's
; counters, and the list of groups, each of which has two items or more.
SCRATCH_PER_ENTRY equ 2 * item_size + group_size / 2
SCRATCH_FIXED     equ RADIX_COUNTERS_SIZE + group_size

; bucket_scratch_size: work out the scratch space that a bucket needs.
;   in:    rdi = its entries
;   out:   rax = bytes
proc bucket_scratch_size
    imul    rax, rdi, SCRATCH_PER_ENTRY
    add     rax, SCRATCH_FIXED
    ret
endproc

; bucket_sort: sort an array of entries in an order.
;   in:    rdi = the array of entry*; rsi = its length; rdx = how many of the first
;          are wanted, as the rest need no order; rcx = scratch space, 16-byte aligned;
;          r8 = order*
proc bucket_sort
    alias   items,   rbx
    alias   spare,   rbp
    alias   bottom,  r12                ; the list's first group
    alias   waiting, r13                ; and its last
    alias   wanted,  r14                ; the end of the items that are wanted
    alias   entries, r15

    cmp     rsi, 1
    jbe     .in_order
    save    items=rcx, spare, bottom, waiting, wanted, entries=rdi

    cmp     rdx, rsi
    cmova   rdx, rsi
    imul    wanted, rdx, item_size
    add     wanted, items
    mov     spare, items
.next_entry:
    mov     rax, [rdi]
    mov     [spare + item.entry], rax
    add     rdi, 8
    add     spare, item_size
    dec     rsi
    jnz     .next_entry

    lea     bottom, [spare * 2 + RADIX_COUNTERS_SIZE]
    sub     bottom, items
    mov     waiting, bottom
    mov     [waiting + group.start], items
    mov     [waiting + group.end], spare
    mov     [waiting + group.wanted], wanted
    copy_place waiting + group.place, r8 + order.first
.next_group:
    invoke  bucket_load_words, waiting
    test    rax, rax
    jz      .split
    mov     rdi, [waiting + group.start]
    mov     rsi, [waiting + group.end]
    sub     rsi, rdi
    invoke  radix_sort, rdi, rsi, spare, &[bottom - RADIX_COUNTERS_SIZE]
.split:
    invoke  bucket_split, waiting
    mov     waiting, rax
    sub     waiting, group_size
    cmp     waiting, bottom
    jae     .next_group

.next_item:
    mov     rax, [items + item.entry]
    mov     [entries], rax
    add     entries, 8
    add     items, item_size
    cmp     items, wanted
    jb      .next_item
    restore
.in_order:
    ret
endproc

; bucket_load_words: give each item of a group its word at the group's place.
;   in:    rdi = group*
;   out:   rax = 0 if all the words are equal
;   reads: PREFETCH_ITEMS items after the group, which lie in the scratch space
proc bucket_load_words
    alias   ones,   r12                 ; the bits that some word has set
    alias   common, r13                 ; the bits that every word has set
    save    self=rdi, cursor, ones, common, offset

    mov     cursor, [self + group.start]
    mov     offset.d, [self + group.place + place.offset]
    xor     ones.d, ones.d
    mov     common, -1
.next_item:
    mov     rax, [cursor + PREFETCH_ITEMS * item_size + item.entry]
    prefetcht0 [rax]
    prefetcht0 [rax + entry.key + offset + 16]
    mov     rdi, [cursor + item.entry]
    lea     rsi, [self + group.place]
    call    [rsi + place.word]
    mov     [cursor + item.word], rax
    or      ones, rax
    and     common, rax
    add     cursor, item_size
    cmp     cursor, [self + group.end]
    jb      .next_item
    mov     rax, ones
    xor     rax, common
    restore
    ret
endproc

; bucket_split: replace the last group of the list, which is in order, with a
; group for each run of equal words that starts among its wanted items.
;   in:    rdi = group*
;   out:   rax = the new end of the list
proc bucket_split
    alias   first, rsi
    save    waiting=rdi, cursor, limit, wanted
    frame   place_size

    mov     cursor, [waiting + group.start]
    mov     limit, [waiting + group.end]
    mov     wanted, [waiting + group.wanted]
    copy_place rsp, waiting + group.place
.next_run:
    cmp     cursor, wanted
    jae     .done
    mov     first, cursor
    add     cursor, item_size
    cmp     cursor, limit
    jae     .done
    mov     rcx, [first + item.word]
    cmp     rcx, [cursor + item.word]
    jne     .next_run
.next_tie:
    add     cursor, item_size
    cmp     cursor, limit
    je      .add_group
    cmp     rcx, [cursor + item.word]
    je      .next_tie
.add_group:
    mov     [waiting + group.start], first
    mov     [waiting + group.end], cursor
    mov     [waiting + group.wanted], wanted
    lea     rdi, [waiting + group.place]
    copy_place rdi, rsp
    invoke  order_advance, rdi, [first + item.entry]
    cmp     word [waiting + group.place + place.step], BY_FIGURE
    je      .one_value
.added:
    add     waiting, group_size
    jmp     .next_run
.done:
    mov     rax, waiting
    restore
    ret

    ; The group has one value of order.per.
.one_value:
    mov     rax, [rsp + place.order]
    mov     rax, [rax + order.quota]
    test    rax, rax
    js      .added
    imul    rax, item_size
    add     rax, [waiting + group.start]
    mov     [waiting + group.wanted], rax
    jmp     .added
endproc
