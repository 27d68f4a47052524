; Going over a chunk's lines, a block at a time. The kernel of simd/lines.inc finds where they start.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "simd/lines.inc"
%include "1brc/formats/lines/lines.inc"

; The most text for one block, so that it is still in the cache for the steps. A longer line
; goes to the general splitter.
MOST_TEXT equ 32 * KIB

struc listing
    .first:   resd 1        ; 0, the offset of the first line
    .offsets: resd BLOCK_ROWS + LINES_SPARE
endstruc

section .rodata
align 4, db 0
lines_kernels: offsets lines_list_sse2, lines_list_avx2, lines_list_avx512

; lines_fill_by: put a chunk's rows into blocks, by a routine that takes listed lines.
;   in:    as format.fill; rcx = that routine, as lines.inc says
proc lines_fill_by
    save    self=rdi, cursor=rsi, limit=rdx, take=rcx, lines, count
    frame   listing_size
    xor     lines.d, lines.d
    mov     [rsp + listing.first], lines.d
.next_batch:
    invoke  block_run, self
    cmp     qword [self + worker.stop + pending.row], 0
    jne     .done
    cmp     cursor, limit
    jae     .done
    call    cpu_tier
    offset_at r8, lines_kernels, rax
    lea     rsi, [cursor + MOST_TEXT]
    cmp     rsi, limit
    jae     .to_the_end
    cmp     word [rsi - 1], CRLF        ; which must not be cut in two
    jne     .list
    inc     rsi
.list:
    invoke  r8, cursor, rsi, &[rsp + listing.offsets], BLOCK_ROWS
    test    rax, rax
    jz      .general_row
    mov     count.d, BLOCK_ROWS
    cmp     rax, count
    cmovb   count, rax
    test    edx, LINES_NUL
    jnz     .has_nul
.has_rows:
    add     lines, count
    invoke  lines_make_texts, &[self + worker.row_starts], rsp, rdx, count, cursor
    mov     eax, [rsp + count * 4]
    add     cursor, rax
    invoke  take, self, &[self + worker.row_starts], count
    jmp     .next_batch
.done:
    mov     rax, lines
    restore
    ret

.has_nul:
    mov     rax, [self + worker.layout]
    cmp     byte [rax + layout.ends_at_nul], 0
    je      .has_rows
    mov     rsi, cursor
    mov     eax, [rsp + count * 4]
    add     cursor, rax
    invoke  rows_take_all, self, rsi, cursor
    add     lines, rax
    jmp     .next_batch
.to_the_end:
    mov     rsi, limit
    jmp     .list
.general_row:
    invoke  rows_take, self, cursor, limit
    add     lines, rax
    mov     cursor, rdx
    jmp     .next_batch
endproc

; lines_make_texts: turn the offsets of lines into texts, four at a time.
;   in:    rdi = text_list*; rsi = listing*; edx = LINES bits; rcx = the count of lines,
;          from 1; r8 = the address of the first
;   reads: a byte before that
proc lines_make_texts
    alias   texts,  rdi
    alias   index,  rax
    alias   origin, xmm3
    alias   zeros,  xmm4
    alias   ones,   xmm5                ; of all bits, so -1

    movq    origin, r8
    punpcklqdq origin, origin
    pxor    zeros, zeros
    pcmpeqd ones, ones
    xor     index.d, index.d
.next_four:
    movdqu  xmm0, [rsi + listing.first + index * 4]
    movdqu  xmm1, [rsi + listing.offsets + index * 4]
    psubd   xmm1, xmm0
    paddd   xmm1, ones
    movdqu  [texts + text_list.sizes + index * 4], xmm1
    movdqa  xmm1, xmm0
    punpckldq xmm0, zeros
    punpckhdq xmm1, zeros
    paddq   xmm0, origin
    paddq   xmm1, origin
    movdqu  [texts + text_list.starts + index * 8], xmm0
    movdqu  [texts + text_list.starts + index * 8 + 16], xmm1
    add     index, 4
    cmp     index, rcx
    jb      .next_four
    test    edx, LINES_CR
    jnz     .next_line
    ret

    ; Only the CR of a CRLF can be a text's last byte.
.next_line:
    mov     eax, [rsi + rcx * 4]
    mov     edx, [texts + text_list.sizes + (rcx - 1) * 4]
    lea     r9d, [rdx - 1]
    cmp     byte [r8 + rax - 2], CR
    cmovne  r9d, edx
    test    edx, edx
    cmovz   r9d, edx
    mov     [texts + text_list.sizes + (rcx - 1) * 4], r9d
    dec     rcx
    jnz     .next_line
    ret
endproc
