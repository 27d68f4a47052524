; Sorting keys, seven bytes at a time.
;
; Comparing whole keys would follow two pointers for each comparison, and read a
; common prefix again and again. Instead, each item carries a word with seven
; bytes of its key, and a merge sort orders the words. Items with equal words
; then form a group, which is sorted by the next seven bytes. Every byte of a
; key is read at most once, and no order of the input is worse than another.
;
; Groups wait on a list, not on the call stack, as keys may share megabytes.

%include "include/macros.inc"
%include "1brc/table/sort.inc"
%include "1brc/table/arena.inc"

; A word holds WORD_BYTES of the key, the first one highest. Its lowest byte
; tells how many bytes were left, up to WORD_BYTES + 1 for "more to come", which
; puts a key before the longer ones that start with it.
WORD_BYTES equ 7

struc group
    .start: resq 1
    .end:   resq 1
    .depth: resq 1      ; the bytes that its keys are known to share
endstruc

; sort_table: list the entries that have rows, in the order of their keys.
;   in:    rdi = table*
;   out:   rax, rdx = start and end of an array of items
;   fails: with a message and exit status 1, without memory
proc sort_table
    alias   items,   rbx
    alias   limit,   rbp
    alias   spare,   r12
    alias   bottom,  r13
    alias   waiting, r14                ; the end of the list of groups
    save    items, limit, spare, bottom, waiting
    frame   8

    ; One mapping holds the items, as many spare ones, and the groups. These have
    ; two items or more, so they need less room than the items.
    mov     [rsp], rdi
    mov     rax, [rdi + table.count]
    add     rax, PREFETCH_ITEMS
    imul    spare, rax, item_size
    lea     rdi, [spare * 3]
    call    arena_take
    mov     items, rax
    lea     bottom, [items + spare * 2]
    add     spare, items

    mov     rdi, [rsp]
    mov     [rsp], items
    lea     rsi, [sort_collect]
    mov     rdx, rsp
    call    table_walk
    mov     limit, [rsp]
    cmp     limit, items
    je      .done

    mov     waiting, bottom
    mov     [waiting + group.start], items
    mov     [waiting + group.end], limit
.next_group:
    mov     rdi, waiting
    call    sort_load_words
    test    rax, rax
    jz      .split
    mov     rdi, [waiting + group.start]
    mov     rsi, [waiting + group.end]
    mov     rdx, spare
    call    sort_by_words
.split:
    mov     rdi, waiting
    call    sort_split
    lea     waiting, [rax - group_size]
    cmp     waiting, bottom
    jae     .next_group
.done:
    mov     rax, items
    mov     rdx, limit
    restore
    ret
endproc

; sort_collect: append an entry to the items, if it has rows.
;   in:    rdi = where the end of the items is kept, rsi = entry*
;   out:   nothing
proc sort_collect
    cmp     qword [rsi + entry.stats + stats.count], 0
    je      .done
    mov     rax, [rdi]
    mov     [rax + item.entry], rsi
    add     qword [rdi], item_size
.done:
    ret
endproc

; sort_load_words: give each item of a group the word at the group's depth.
;   in:    rdi = group*
;   out:   rax = 0 if all the words are equal
;   reads: 8 bytes from the depth on, which may pass the zeros after a key
proc sort_load_words
    alias   cursor, rsi
    alias   depth,  r8
    alias   ones,   r9                  ; the bits that some word has set
    alias   common, r10                 ; the bits that every word has set
    alias   left,   rcx

    mov     cursor, [rdi + group.start]
    mov     depth, [rdi + group.depth]
    xor     ones.d, ones.d
    mov     common, -1
.next_item:
    mov     rax, [cursor + PREFETCH_ITEMS * item_size + item.entry]
    prefetcht0 [rax + entry.key_size]
    prefetcht0 [rax + entry.key + depth + WORD_BYTES]
    mov     rdx, [cursor + item.entry]
    mov     left.d, [rdx + entry.key_size]
    sub     left, depth
    mov     eax, WORD_BYTES + 1
    cmp     left, rax
    cmova   left, rax
    mov     rdx, [rdx + entry.key + depth]
    lea     rax, [first_bytes]
    and     rdx, [rax + left * 8]
    bswap   rdx
    mov     dl, left.b
    mov     [cursor + item.word], rdx
    or      ones, rdx
    and     common, rdx
    add     cursor, item_size
    cmp     cursor, [rdi + group.end]
    jb      .next_item
    mov     rax, ones
    xor     rax, common
    ret
endproc

section .rodata
align 8, db 0
first_bytes:
    dq      0, 0xff, 0xffff, 0xffffff, 0xffffffff, 0xffffffffff, 0xffffffffffff
    dq      0xffffffffffffff, 0xffffffffffffffff

; sort_split: replace the last group of the list, which is in order, with a group
; for each run of equal words in it. Keys differ, so theirs have more to come.
;   in:    rdi = group*
;   out:   rax = the new end of the list
proc sort_split
    alias   waiting, rax
    alias   cursor,  rsi
    alias   limit,   rdx
    alias   depth,   r8
    alias   first,   r9

    mov     waiting, rdi
    mov     cursor, [waiting + group.start]
    mov     limit, [waiting + group.end]
    mov     depth, [waiting + group.depth]
    add     depth, WORD_BYTES
.next_run:
    mov     first, cursor
    mov     rcx, [first + item.word]
.next_item:
    add     cursor, item_size
    cmp     cursor, limit
    je      .run_ends
    cmp     rcx, [cursor + item.word]
    je      .next_item
.run_ends:
    lea     rcx, [first + item_size]
    cmp     rcx, cursor
    je      .alone
    mov     [waiting + group.start], first
    mov     [waiting + group.end], cursor
    mov     [waiting + group.depth], depth
    add     waiting, group_size
.alone:
    cmp     cursor, limit
    jne     .next_run
    ret
endproc

; sort_by_words: sort items by merging runs of 1, 2, 4 and so on, back and forth
; between their array and a spare one.
;   in:    rdi, rsi = start and end of the items; rdx = room for as many
;   out:   nothing
proc sort_by_words
    alias   home,   rbx
    alias   size,   rbp
    alias   source, r12
    alias   target, r13
    alias   run,    r14                 ; in bytes, as are size and offset
    alias   offset, r15
    save    home, size, source, target, run, offset

    mov     home, rdi
    mov     source, rdi
    mov     target, rdx
    mov     size, rsi
    sub     size, rdi
    mov     run.d, item_size
.next_pass:
    xor     offset.d, offset.d
.next_pair:
    lea     rdi, [target + offset]
    lea     rsi, [source + offset]
    add     offset, run
    cmp     offset, size
    cmova   offset, size
    lea     rdx, [source + offset]
    add     offset, run
    cmp     offset, size
    cmova   offset, size
    lea     rcx, [source + offset]
    call    sort_merge
    cmp     offset, size
    jb      .next_pair
    xchg    source, target
    add     run, run
    cmp     run, size
    jb      .next_pass

    cmp     source, home
    je      .done
    mov     rdi, home
    mov     rsi, source
    mov     rcx, size
    rep movsb
.done:
    restore
    ret
endproc

; sort_merge: merge two neighbouring runs. Which one gives the next item cannot
; be predicted, and nor can which one ends first, so neither is a branch.
;   in:    rdi = where to; rsi = the first run, not empty; rdx = the second; rcx = its end
;   out:   nothing
;   reads: the word after each run
proc sort_merge
    alias   target,    rdi
    alias   left,      rsi
    alias   right,     rdx
    alias   right_end, rcx
    alias   left_end,  r8
    alias   remaining, r9
    alias   chosen,    r10

    mov     left_end, right
    mov     remaining, right_end
    sub     remaining, left
.next_item:
    ; A run that has ended stands in with all ones, which is above every word.
    cmp     left, left_end
    sbb     rax, rax
    not     rax
    or      rax, [left + item.word]
    cmp     right, right_end
    sbb     r11, r11
    not     r11
    or      r11, [right + item.word]

    cmp     r11, rax
    mov     chosen, left
    cmovb   chosen, right
    lea     rax, [left + item_size]
    lea     r11, [right + item_size]
    cmovae  left, rax
    cmovb   right, r11
    movdqa  xmm0, [chosen]
    movdqa  [target], xmm0
    add     target, item_size
    sub     remaining, item_size
    jnz     .next_item
    ret
endproc
