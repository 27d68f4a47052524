; Finding the fields of ordinary rows between their separators, a column at a time.
;
;   text        a b , " c " ,   7 LF
;   separators      2       6     9
;   column 1          3 . . 6             less its quotes: "c" becomes c
;   column 2                  7 . 9       less its blanks

%include "include/macros.inc"
%include "simd/search.inc"
%include "1brc/formats/delimited/stretch.inc"
%include "1brc/formats/delimited/delimited.inc"

VECTOR equ 16

section .rodata
align VECTOR, db 0
all_quotes:
    times VECTOR db QUOTE

; delimited_extract: fill one pick's cells, from some row to the block's last.
;   in:    as stretch.extract
;   fails: with a message, without memory
;   reads: a vector past each field
proc delimited_extract
    alias   self,       rbx
    alias   index,      rbp
    alias   column,     r12
    alias   anchors,    r13             ; for each row, an entry among the separators
    alias   separators, r14             ; moved so that an anchor leads to the one before the field
    alias   text,       r15             ; the address of offset 1
    alias   layout,     r10
    alias   limit,      r11
    alias   start,      rdi
    alias   end,        rsi
    alias   size,       rsi             ; first the offset of the end
    alias   quote,      r8

    mov     layout, [rdi + worker.layout]
    save    self, index, column, anchors, separators, text
    frame   field_size
    mov     self, rdi
    mov     index, rdx
    mov     column, r8
    lea     anchors, [rsi + stretch.firsts]
    lea     rax, [rsi + stretch.lasts]
    test    rcx, rcx
    cmovs   anchors, rax
    lea     separators, [rsi + SEPARATORS + rcx * OFFSET_SIZE]
    mov     text, [rsi + stretch.text]
    inc     text
    mov     limit, [self + worker.rows]
    mov     quote.d, QUOTE

    ; A byte above the quote is none of a blank, a line end and a quote.
align 32
.next_row:
    movsx   rax, word [anchors + index * OFFSET_SIZE]
    movsx   start, word [separators + rax * OFFSET_SIZE]
    movzx   size.d, word [separators + (rax + 1) * OFFSET_SIZE]
    cmp     [text + size - 2], quote.b
    jbe     .unusual
    sub     size, start
    dec     size
    add     start, text
    cmp     [start], quote.b
    jbe     .unusual_start
.found:
    mov     [column + CELL_STARTS + index * 8], start
    mov     [column + CELL_SIZES + index * 4], size.d
    inc     index
    cmp     index, limit
    jb      .next_row
    restore
    ret

.trimmed:
    sub     end, start
    jmp     .found

.unusual_start:
    add     end, start
    jmp     .trim
.unusual:
    add     start, text
    lea     end, [text + size - 1]
.trim:
    cmp     start, end
    je      .trimmed
    movzx   eax, byte [start]
    test    byte [layout + layout.classes + rax], CLASS_QUOTE
    jz      .unquoted

    ; The index has shown that the closing quote is the field's last byte.
    ; Most often one vector shows that it is also the next quote.
    inc     start
    dec     end
    movdqu  xmm0, [start]
    pcmpeqb xmm0, [all_quotes]
    pmovmskb eax, xmm0
    or      eax, 1 << VECTOR
    tzcnt   eax, eax
    add     rax, start
    cmp     rax, end
    jne     .long_or_doubled
    sub     end, start
    jmp     .found

    ; Within a field, an LF can only be the rest of the CRLF before it.
.pass_byte:
    inc     start
    jmp     .trim
.unquoted:
    cmp     eax, LF
    je      .pass_byte
    test    byte [layout + layout.classes + rax], CLASS_BLANK
    jnz     .pass_byte
.last_byte:
    movzx   eax, byte [end - 1]
    test    byte [layout + layout.classes + rax], CLASS_BLANK
    jz      .trimmed
    dec     end
    jmp     .last_byte

.long_or_doubled:
    call    search_quote
    cmp     rax, end
    je      .trimmed
    mov     [rsp + field.start], start
    mov     [rsp + field.end], end
    mov     qword [rsp + field.flags], FIELD_DOUBLED
    invoke  cells_rewrite, self, rsp
    mov     start, rax
    lea     end, [rax + rdx]
    mov     layout, [self + worker.layout]
    mov     limit, [self + worker.rows]
    mov     quote.d, QUOTE
    jmp     .trimmed
endproc
