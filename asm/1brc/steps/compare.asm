; The loops of the tests. Which rows pass cannot be predicted, so an outcome is
; computed from the flags, and not branched on.

%include "include/macros.inc"
%include "1brc/steps/compare.inc"
%include "1brc/steps/worker.inc"

VECTOR equ 16

%if OUTCOME_LESS != 1 || OUTCOME_EQUAL != 2 || OUTCOME_GREATER != 4
    %error store_outcome computes these
%endif

; store_outcome: with al = 1 for less and r11b = 1 for greater, store 2 - al + 2 * r11b.
%macro store_outcome 0
    lea     r11d, [r11 * 2 + OUTCOME_EQUAL]
    sub     r11d, eax
    mov     [outcomes + index], r11b
%endmacro

; compare_narrow: order each cell's narrow value against a number.
;   in:    as compare.inc says
proc compare_narrow
    alias   column,   rdi
    alias   index,    rsi
    alias   outcomes, rdx
    alias   floor,    rcx
    alias   ceiling,  r8
    dec     index
.next_row:
    mov     r9, [column + CELL_VALUES + index * 8]
    cmp     r9, floor
    setg    r11b
    cmp     r9, ceiling
    setl    al
    store_outcome
    dec     index
    jns     .next_row
    ret
endproc

; compare_wide: order each cell's wide value against a number.
;   in:  as compare.inc says
proc compare_wide
    alias   column,   rdi
    alias   index,    rsi
    alias   outcomes, rdx
    alias   low,      rcx
    alias   high,     r8

    imul    r9d, index.d, WIDE_SIZE
    add     column, r9
    dec     index
.next_row:
    sub     column, WIDE_SIZE
    mov     r9, [column + CELL_VALUES]
    mov     r10, [column + CELL_VALUES + 8]
    mov     r11, high
    cmp     low, r9
    sbb     r11, r10
    setl    r11b
    cmp     r9, low
    sbb     r10, high
    setl    al
    store_outcome
    dec     index
    jns     .next_row
    ret
endproc

; compare_texts: order each cell against a text. The first byte that differs decides,
; or else the sizes do.
;   in:    as compare.inc says
;   reads: a vector past each cell and the text
proc compare_texts
    alias   column,    rdi
    alias   index,     rsi
    alias   outcomes,  rdx
    alias   text,      rcx
    alias   text_size, r8
    alias   cell,      r9
    alias   size,      r10
    alias   shared,    rbx              ; the smaller size
    alias   equal,     rbp              ; how many bytes have been found equal
    save    shared, equal

    dec     index
.next_row:
    mov     cell, [column + CELL_STARTS + index * 8]
    mov     size.d, [column + CELL_SIZES + index * 4]
    mov     shared, size
    cmp     shared, text_size
    cmova   shared, text_size
    xor     equal.d, equal.d
.next_vector:
    movdqu  xmm0, [cell + equal]
    movdqu  xmm1, [text + equal]
    pcmpeqb xmm0, xmm1
    pmovmskb eax, xmm0
    not     eax
    tzcnt   eax, eax
    add     equal, rax
    cmp     eax, VECTOR
    jne     .differs
    cmp     equal, shared
    jb      .next_vector
.differs:
    movzx   eax, byte [cell + equal]
    movzx   r11d, byte [text + equal]
    cmp     equal, shared
    cmovae  rax, size
    cmovae  r11, text_size
    cmp     rax, r11
    setb    al
    seta    r11b
    store_outcome
    dec     index
    jns     .next_row
    restore
    ret
endproc

; compare_contents: tell whether each cell contains a text. Only the places that
; have the text's first and last byte are compared whole:
;
;   text     a p i
;   cell     / a p p / a p i
;   first    . 1 . . . 1 . .    the bytes that are a
;   last     . . . . . 1 . .    those with an i two further on
;
;   in:    as compare.inc says
;   reads: a vector past each cell and the text
proc compare_contents
    alias   column,    rdi
    alias   index,     rsi
    alias   outcomes,  rdx
    alias   text,      rcx
    alias   text_size, r8
    alias   cursor,    r9
    alias   final,     r10              ; the last place at which the text could start
    alias   places,    r11
    alias   firsts,    xmm2
    alias   lasts,     xmm3
    save    place, left

    movzx   eax, byte [text]
    imul    eax, 0x01010101
    movd    firsts, eax
    pshufd  firsts, firsts, 0
    movzx   eax, byte [text + text_size - 1]
    imul    eax, 0x01010101
    movd    lasts, eax
    pshufd  lasts, lasts, 0
    dec     index
.next_row:
    test    text_size, text_size
    jz      .contains
    mov     cursor, [column + CELL_STARTS + index * 8]
    mov     final.d, [column + CELL_SIZES + index * 4]
    sub     final, text_size
    jb      .lacks
    add     final, cursor
.next_vector:
    movdqu  xmm0, [cursor]
    movdqu  xmm1, [cursor + text_size - 1]
    pcmpeqb xmm0, firsts
    pcmpeqb xmm1, lasts
    pand    xmm0, xmm1
    pmovmskb places.d, xmm0
.next_place:
    test    places.d, places.d
    jnz     .try_place
    add     cursor, VECTOR
    cmp     cursor, final
    jbe     .next_vector
.lacks:
    mov     byte [outcomes + index], OUTCOME_LACKS
.advance:
    dec     index
    jns     .next_row
    restore
    ret

.try_place:
    tzcnt   place.d, places.d
    btr     places.d, place.d
    add     place, cursor
    cmp     place, final
    ja      .lacks
    mov     left, text_size
.next_byte:
    mov     al, [place + left - 1]
    cmp     al, [text + left - 1]
    jne     .next_place
    dec     left
    jnz     .next_byte
.contains:
    mov     byte [outcomes + index], OUTCOME_CONTAINS
    jmp     .advance
endproc
