; The routines that read an entry's word at a place, one for each step of order.asm.

%include "include/macros.inc"
%include "1brc/aggregate/aggregate.inc"
%include "1brc/aggregate/entry.inc"
%include "1brc/value/time_format.inc"
%include "1brc/sort/key_column.inc"
%include "1brc/sort/order.inc"

section .rodata
align 8, db 0
ones:     times 8 db 1
top_bits: times 8 db 0x80
first_bytes:
    dq      0, 0xff, 0xffff, 0xffffff, 0xffffffff, 0xffffffffff, 0xffffffffffff
    dq      0xffffffffffffff, 0xffffffffffffffff

constant order_words, 4
    offsets order_figure_word, order_pivot_word, order_whole_word, order_high_word
    offsets order_low_word, order_text_word, order_bytes_word

; rest_of_key: for the entry in rdi and the place in rsi, point rdx at the rest of
; the key, and put its size in ecx.
%macro rest_of_key 0
    mov     edx, [rsi + place.offset]
    mov     ecx, [rdi + entry.key_size]
    sub     ecx, edx
    lea     rdx, [rdi + entry.key + rdx]
%endmacro

; flip_key_word PLACE: turn the word in rax round, if the keys are to fall. Clobbers rcx.
%macro flip_key_word 1
    mov     rcx, [%1 + place.order]
    xor     rax, [rcx + order.key_flip]
%endmacro

; pack_word: make the word in rax of the ecx bytes at rdx. It has WORD_BYTES of
; them, the first one highest, and then their count, or 8 for "more to come".
; That puts a text before the longer ones that start with it. Clobbers rcx, rdx.
;   "ab"           61 62 00 00 00 00 00 02
;   "abcdefghij"   61 62 63 64 65 66 67 08
%macro pack_word 0
    mov     eax, WORD_BYTES + 1
    cmp     ecx, eax
    cmova   ecx, eax
    mov     rax, [rdx]
    lea     rdx, [first_bytes]
    and     rax, [rdx + rcx * 8]
    bswap   rax
    mov     al, cl
    flip_key_word rsi
%endmacro

; order_figure_word: rank an entry by its figure, which may tie with close ones.
;   in:    rdi = entry*; rsi = place*
;   out:   rax = the word; all ones for no value, which is last in both directions
proc order_figure_word
    save    self

    mov     self, [rsi + place.order]
    invoke  figure_order, rdi, [self + order.figure]
    mov     rcx, [self + order.figure_flip]
    xor     rax, rcx
    not     rcx
    add     rax, rcx                    ; less 1 if rising, so that 0 wraps around
    restore
    ret
endproc

; order_pivot_word: compare an entry's figure with the pivot's, as quicksort does.
;   in:    rdi = entry*; rsi = place*
;   out:   rax = EQUALS_PIVOT, or 1 less or more for an entry before or after it
proc order_pivot_word
    mov     rdx, [rsi + place.order]
    mov     rsi, [rsi + place.pivot]
    cmp     qword [rdx + order.figure_flip], 0
    je      .compare
    xchg    rdi, rsi
.compare:
    invoke  figure_compare, rdi, rsi, [rdx + order.figure]
    test    eax, eax
    setg    cl
    setge   al
    add     al, cl
    movzx   eax, al
    ret
endproc

; order_whole_word: read a column of digits. Equal values are equal texts.
;   in:    rdi = entry*; rsi = place*
;   out:   rax = the word
proc order_whole_word
    mov     r8, rsi
    call    order_column
    sub     rdi, rsi
    xor     eax, eax
.next_digit:
    movzx   ecx, byte [rsi + rdi]
    lea     rax, [rax * 5]
    lea     rax, [rax * 2 + rcx - '0']
    inc     rdi
    jnz     .next_digit
    flip_key_word r8
    ret
endproc

; order_high_word: read the high half of a column's value.
;   in:    rdi = entry*; rsi = place*
;   out:   rax = the word
proc order_high_word
    call    order_low_word
    mov     rax, rdx
    btc     rax, 63                     ; so that signed values compare as unsigned words
    flip_key_word rsi
    ret
endproc

; order_low_word: read the low half of a column's value.
;   in:    rdi = entry*; rsi = place*
;   out:   rax = the word; rdx = the value's high half; rsi is kept
proc order_low_word
    save    rsi

    movzx   ecx, word [rsi + place.column]
    mov     rax, [rsi + place.order]
    mov     r8, [rax + order.places + rcx * 8]
    call    order_column
    test    r8, r8
    jnz     .calendar
    call    key_number
    test    ecx, ecx
    jnz     .missing
.done:
    restore
    flip_key_word rsi
    ret

.calendar:
    sub     rsi, rdi
    invoke  time_format_rank, rdi, rsi, r8
    mov     rdx, rax
    jmp     .done
.missing:
    xor     eax, eax
    mov     rdx, 1 << 63                ; the least
    jmp     .done
endproc

; order_text_word: read the next bytes of a column that is not the last, as pack_word would.
;   in:    rdi = entry*; rsi = place*
;   out:   rax = the word
proc order_text_word
    ; A byte ORed with the next one is zero only at a joint. Taking 1 from each byte then sets
    ; the top bit of the first such, which was clear.
    mov     edx, [rsi + place.offset]
    mov     rax, [rdi + entry.key + rdx]
    mov     rcx, [rdi + entry.key + rdx + 1]
    or      rcx, rax
    mov     rdx, rcx
    sub     rdx, [ones]
    not     rcx
    and     rcx, [top_bits]
    and     rdx, rcx
    lea     rcx, [rdx - 1]
    xor     rcx, rdx                    ; all bits up to that one
    and     rax, rcx
    bswap   rax
    mov     ecx, 8 * (WORD_BYTES + 1)
    bsf     rdx, rdx
    cmovz   edx, ecx
    shr     edx, 3
    mov     al, dl
    flip_key_word rsi
    ret
endproc

; order_bytes_word: read the next bytes of the key, across its joints.
;   in:    rdi = entry*; rsi = place*
;   out:   rax = the word
proc order_bytes_word
    rest_of_key
    pack_word
    ret
endproc

; order_column: find the column that a place is at the start of.
;   in:    rdi = entry*; rsi = place*
;   out:   rdi, rsi = start and end of the column
;   keeps: r8
proc order_column
    rest_of_key
    invoke  key_column_end, rdx, &[rdx + rcx]
    mov     rsi, rax
    ret
endproc

; order_per_word: read a word of a column of order.per. The columns before it differ from
; entry to entry, so it is read at a place of the entry's own.
;   in:    rdi = entry*; rsi = place*
;   out:   rax = the word
proc order_per_word
    frame   place_size
    copy_place rsp, rsi
    mov     r8, rdi
    invoke  key_column_at, rdi, word [rsi + place.column]
    sub     rdi, r8
    sub     edi, entry.key
    add     [rsp + place.offset], edi
    movzx   eax, word [rsp + place.step]
    offset_at rax, order_words - BY_PER * 4, rax
    invoke  rax, r8, rsp
    restore
    ret
endproc
