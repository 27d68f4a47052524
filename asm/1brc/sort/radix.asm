; Sorting items by their words: a radix sort from the most significant digit.
;
; A pass takes its digit from the highest bits in which the words differ, and
; moves the items to the spare array in the order of that digit. Each run with
; one digit then returns to its place: a short one in order, and a long one to
; be sorted by a further pass. No order of the input is worse than another.

%include "include/macros.inc"
%include "1brc/sort/radix.inc"

; Up to so many bytes of items, comparing each with every other is faster than a pass.
SHORT_RUN equ 20 * item_size

ITEM_SHIFT equ __?ilog2e?__(item_size)

; digit_of ITEM: put an item's digit in rax. The shift is in cl.
;   words 0x6130 to 0x6639, 4 bits: the span 0x509 has 11 bits, so the shift is 7
;   0x6335 - 0x6130 = 0x205, which gives the digit 4
%macro digit_of 1
    mov     rax, [%1 + item.word]
    sub     rax, least
    shr     rax, cl
%endmacro

; radix_sort: sort items by their words, as unsigned numbers.
;   in:    rdi = the items, 16-byte aligned; rsi = their size in bytes, above 0;
;          rdx = as much spare room, aligned; rcx = room for the counters
;   out:   nothing
proc radix_sort
    cmp     rsi, SHORT_RUN
    ja      radix_pass
    xor     eax, eax
.next_item:
    movdqa  xmm0, [rdi + rax]
    movdqa  [rdx + rax], xmm0
    add     rax, item_size
    cmp     rax, rsi
    jb      .next_item
    jmp     radix_rank
endproc

; radix_pass: sort a long run of items.
;   in:    as radix_sort
;   out:   nothing
proc radix_pass
    alias   digits, r8
    save    items, spare, size, counters, least, offset
    frame   16
    %define shift        rsp
    %define free_counter rsp + 8

    mov     items, rdi
    mov     size, rsi
    mov     spare, rdx
    mov     counters, rcx
    call    radix_range
    mov     least, rax
    sub     rdx, least
    jz      .done

    ; About as many digit values as items, unless the words span fewer.
    bsr     rax, size
    sub     eax, ITEM_SHIFT - 1
    mov     ecx, RADIX_BITS
    cmp     eax, ecx
    cmova   eax, ecx
    bsr     rcx, rdx
    inc     ecx
    xor     esi, esi
    sub     ecx, eax
    cmovs   ecx, esi
    mov     [shift], ecx
    shr     rdx, cl
    lea     digits, [rdx + 1]
    lea     rax, [counters + digits * 4]
    mov     [free_counter], rax

    pxor    xmm0, xmm0
.clear:
    movdqu  [counters + rsi * 4], xmm0
    add     esi, 4
    cmp     rsi, digits
    jb      .clear

    xor     offset.d, offset.d
.count:
    digit_of items + offset
    inc     dword [counters + rax * 4]
    add     offset, item_size
    cmp     offset, size
    jb      .count

    ; Each counter becomes the index at which its run starts,
    xor     esi, esi
    xor     edx, edx
.accumulate:
    mov     eax, [counters + rsi * 4]
    mov     [counters + rsi * 4], edx
    add     edx, eax
    inc     esi
    cmp     rsi, digits
    jb      .accumulate

    ; and, as the items are moved, that at which it ends.
    xor     offset.d, offset.d
.distribute:
    digit_of items + offset
    mov     edx, [counters + rax * 4]
    lea     esi, [rdx + 1]
    mov     [counters + rax * 4], esi
    shl     rdx, ITEM_SHIFT
    movdqa  xmm0, [items + offset]
    movdqa  [spare + rdx], xmm0
    add     offset, item_size
    cmp     offset, size
    jb      .distribute

    xor     offset.d, offset.d
.next_run:
    lea     rdi, [items + offset]
    lea     rdx, [spare + offset]
    mov     ecx, [shift]
    digit_of rdx
    mov     esi, [counters + rax * 4]
    shl     rsi, ITEM_SHIFT
    sub     rsi, offset
    add     offset, rsi
    cmp     rsi, SHORT_RUN
    ja      .long_run
    call    radix_rank
.check_end:
    cmp     offset, size
    jb      .next_run
.done:
    restore
    ret

.long_run:
    xor     eax, eax
.copy_back:
    movdqa  xmm0, [rdx + rax]
    movdqa  [rdi + rax], xmm0
    add     rax, item_size
    cmp     rax, rsi
    jb      .copy_back
    invoke  radix_pass, rdi, rsi, rdx, [free_counter]
    jmp     .check_end
    %undef  shift
    %undef  free_counter
endproc

; radix_range: find the least and the greatest word.
;   in:    rdi = items; rsi = their size in bytes, above 0
;   out:   rax, rdx = those words
proc radix_range
    mov     rax, -1
    xor     edx, edx
.next_item:
    mov     rcx, [rdi + rsi - item_size + item.word]
    cmp     rcx, rax
    cmovb   rax, rcx
    cmp     rcx, rdx
    cmova   rdx, rcx
    sub     rsi, item_size
    jnz     .next_item
    ret
endproc

; radix_rank: sort a short run with no branch on the order of two words. An item's
; index is the number of smaller words, or the next free index after that.
;   words 7 3 7 5: smaller ones 2 0 2 1, so the indices are 2 0 3 1
;   in:    rdi = where to; rsi = the size in bytes, 1 to 64 items; rdx = the items
;   out:   nothing
proc radix_rank
    alias   target, rdi
    alias   size,   rsi
    alias   source, rdx
    alias   rank,   rcx
    alias   offset, r8
    alias   other,  r9
    alias   vacant, r10                 ; a bit for each index not yet taken

    ; Often the words are all equal, and the next word will decide.
    mov     rax, [source + item.word]
    mov     offset, size
.next_equal:
    sub     offset, item_size
    jb      .done
    movdqa  xmm0, [source + offset]
    movdqa  [target + offset], xmm0
    cmp     rax, [source + offset + item.word]
    je      .next_equal

    mov     vacant, -1
    xor     offset.d, offset.d
.next_item:
    mov     rax, [source + offset + item.word]
    xor     rank.d, rank.d
    mov     other, size
.next_other:
    cmp     [source + other - item_size + item.word], rax
    adc     rank.d, 0
    sub     other, item_size
    jnz     .next_other

    mov     rax, vacant
    shr     rax, cl
    bsf     rax, rax
    add     rank.d, eax
    btr     vacant, rank
    shl     rank.d, ITEM_SHIFT
    movdqa  xmm0, [source + offset]
    movdqa  [target + rank], xmm0
    add     offset, item_size
    cmp     offset, size
    jb      .next_item
.done:
    ret
endproc
