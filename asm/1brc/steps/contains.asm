; The test ~: whether a cell contains a text. Vectors find the places that have the text's
; first and last byte, and only those are compared whole:
;
;   text     a p i
;   cell     / a p p / a p i
;   first    . 1 . . . 1 . .    the bytes that are a
;   last     . . . . . 1 . .    those with an i two further on
;
; In aaaa... every place has them. So a cell may spend about its own size on such comparisons,
; and is then searched by Knuth, Morris and Pratt's method, whose time is linear.

%include "include/macros.inc"
%include "1brc/steps/compare.inc"
%include "1brc/steps/testing.inc"

VECTOR equ 16

; contains_each: find the cells that lack a text.
;   in:    as compare.inc says
;   fails: with a message, without memory
;   reads: a vector past each cell and the text
proc contains_each
    alias   cursor, r9
    alias   final,  r10                 ; the last place at which the text could start
    alias   places, r11
    alias   place,  rsi
    alias   left,   rcx
    alias   credit, rdx
    alias   firsts, xmm2
    alias   lasts,  xmm3
    save    column=rdi, index=rsi, misses=rdx, self=r8, text, text_size
    mov     text, [rcx + condition.text]
    mov     text_size, [rcx + condition.text_size]
    dec     index
.prepare:
    movzx   eax, byte [text]
    imul    eax, 0x01010101
    movd    firsts, eax
    pshufd  firsts, firsts, 0
    test    text_size, text_size
    jz      .next_row
    movzx   eax, byte [text + text_size - 1]
    imul    eax, 0x01010101
    movd    lasts, eax
    pshufd  lasts, lasts, 0
.next_row:
    test    text_size, text_size
    jz      .contains
    text_of cursor, credit, column, index
    mov     final, credit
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
    mov     byte [misses + index], MISS
.advance:
    dec     index
    jns     .next_row
.done:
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
    jne     .differs
    dec     left
    jnz     .next_byte
.contains:
    mov     byte [misses + index], 0
    jmp     .advance
.differs:
    sub     left, text_size
    add     credit, left
    jns     .next_place

    text_of rdi, rsi, column, index
    invoke  contains_plainly, rdi, rsi, text, text_size, self
    dec     eax
    mov     [misses + index], al
    dec     index
    jns     .prepare
    jmp     .done
endproc

; contains_plainly: search one text for another, in linear time.
;   in:    rdi, rsi = the text and its size; rdx, rcx = the one to find; r8 = worker*
;   out:   eax = 1 or 0
;   fails: with a message, without memory
proc contains_plainly
    alias   borders, r8                 ; for each start of `wanted`: its longest end that is a start too
    alias   matched, rcx
    alias   index,   rdx
    save    text=rdi, size=rsi, wanted=rdx, wanted_size=rcx
    mov     eax, 1
    jrcxz   .done
    cmp     size, wanted_size
    jb      .lacks
    invoke  arena_take, &[r8 + worker.scratch], &[wanted_size * 4]
    mov     borders, rax

    xor     matched.d, matched.d
    xor     index.d, index.d
.next_start:
    mov     [borders + index * 4], matched.d
    inc     index
    cmp     index, wanted_size
    je      .search
    mov     al, [wanted + index]
    call    contains_extend
    jmp     .next_start

.search:
    xor     matched.d, matched.d
    xor     index.d, index.d
.next_byte:
    mov     al, [text + index]
    call    contains_extend
    mov     eax, 1
    cmp     matched, wanted_size
    je      .done
    inc     index
    cmp     index, size
    jb      .next_byte
.lacks:
    xor     eax, eax
.done:
    restore
    ret
endproc

; contains_extend: lengthen a match by a byte, or else the longest shorter one that allows it.
;   in:    al = the byte; rcx = the bytes matched; r12 = the text to find; r8 = its borders
;   out:   rcx = the bytes matched now
;   keeps: all else
proc contains_extend
    alias   wanted,  r12
    alias   borders, r8
    alias   matched, rcx
.try:
    cmp     al, [wanted + matched]
    je      .longer
    jrcxz   .done
    mov     matched.d, [borders + (matched - 1) * 4]
    jmp     .try
.longer:
    inc     matched
.done:
    ret
endproc
