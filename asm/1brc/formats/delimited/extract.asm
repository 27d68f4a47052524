; Finding the fields of ordinary rows between their separators, a column at a time.
;
;   text          a b , " c " ,   7 LF
;   separators        2       6      9
;   column 1            3 . . 6            less its quotes: "c" becomes c
;   column 2                    7 .  9     less its blanks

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
    alias   self, rdi
    alias   first, rdx
    alias   index, rcx
    alias   column, r8
    alias   anchors, r9                 ; for each row, an entry among the separators
    alias   separators, r10             ; moved so that an anchor leads to the one before the field
    alias   text, r11                   ; the address of offset 1
    alias   size, rsi

    lea     anchors, [rsi + stretch.firsts]
    lea     rax, [rsi + stretch.lasts]
    test    rcx, rcx
    cmovs   anchors, rax
    lea     separators, [rsi + SEPARATORS + rcx * OFFSET_SIZE]
    mov     text, [rsi + stretch.text]
    inc     text
    mov     index, [self + worker.rows]
align 32
.next_row:
    movsx   rax, word [anchors + (index - 1) * OFFSET_SIZE]
    movzx   size.d, word [separators + (rax + 1) * OFFSET_SIZE]
    movsx   rax, word [separators + rax * OFFSET_SIZE]
    stc
    sbb     size.d, eax
    add     rax, text
    mov     [column + CELL_STARTS + (index - 1) * 8], rax
    mov     [column + CELL_SIZES + (index - 1) * 4], size.d
    dec     index
    cmp     index, first
    ja      .next_row
    mov     rsi, column
    jmp     delimited_trim
endproc

; check_ends ROW, UNUSUAL: load a cell, so many from the index, and jump if it may need trimming.
; A byte above the quote is none of a blank, a line end and a quote.
%macro check_ends 2
    mov     start, [starts + (index + %1) * 8]
    mov     end.d, [sizes + (index + %1) * 4]
    cmp     [start], quote.b
    jbe     %2
    cmp     [start + end - 1], quote.b
    jbe     %2
%endmacro

; delimited_trim: take the quotes or the blanks off some cells, whose quotes a kernel has checked.
;   in:    rdi = worker*; rsi = cells*; rdx = the first row, from which on to the block's last
;   fails: with a message, without memory
;   reads: a vector past each field
proc delimited_trim
    alias   start, rdi
    alias   end, rsi
    alias   quote, r8
    save    self=rdi, starts, sizes, index, layout
    frame   field_size

    ; The index counts up to 0.
    mov     layout, [self + worker.layout]
    mov     rax, [self + worker.rows]
    lea     starts, [rsi + CELL_STARTS + rax * 8]
    lea     sizes, [rsi + CELL_SIZES + rax * 4]
    mov     index, rdx
    sub     index, rax
    mov     quote.d, QUOTE

    ; Four at a time, up to the first that is unusual.
    jmp     .check_four
align 32
.next_four:
    %assign row -4
    %rep    4
        check_ends row, .one_of_four
        %assign row row + 1
    %endrep
.check_four:
    add     index, 4
    jle     .next_four
.one_of_four:
    sub     index, 4
    jz      .done
.next_row:
    check_ends 0, .unusual
    inc     index
    jnz     .next_row
.done:
    restore
    ret

.unusual:
    add     end, start
.trim:
    cmp     start, end
    je      .trimmed
    movzx   eax, byte [start]
    test    byte [layout + layout.classes + rax], CLASS_QUOTE
    jz      .unquoted

    ; The closing quote is the field's last byte. Most often one vector shows that it is
    ; also the next quote.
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
.trimmed:
    sub     end, start
    mov     [starts + index * 8], start
    mov     [sizes + index * 4], end.d
    inc     index
    jnz     .next_row
    restore
    ret

    ; Within a field, an LF can only be the rest of the CRLF before it.
.pass_byte:
    inc     start
    jmp     .trim
.unquoted:
    test    byte [layout + layout.classes + rax], CLASS_BLANK | CLASS_LINE_END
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
    mov     quote.d, QUOTE
    jmp     .trimmed
endproc
