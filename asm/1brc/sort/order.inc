; The order of the rows, as a sequence of 64-bit words for each entry.
;
; Entries are in order when their first words are. Those with the same first
; word are ordered by their second, and so on; two entries always differ in some
; word. A `place` says which word is meant. It belongs to a group of entries
; that have agreed in all the words before it.

%ifndef ORDER_INC
%define ORDER_INC

struc place
    .word:   resq 1     ; routine(entry*, place*) -> the entry's word here
    .pivot:  resq 1     ; entry*, while figures are compared exactly
    .offset: resd 1     ; in the stored key
    .column: resw 1     ; the key column that the offset lies in
    .step:   resw 1     ; the kind of word
endstruc

; copy_place TO, FROM: both are addresses. Clobbers rax and xmm0.
%macro copy_place 2
    movdqu  xmm0, [%2]
    mov     rax, [%2 + 16]
    movdqu  [%1], xmm0
    mov     [%1 + 16], rax
%endmacro

extern order_first      ; the place of the first word

extern order_choose     ; (the figure* that ranks or 0, 1 to reverse, a bit for each numeric key column)
extern order_advance    ; (place*, entry*): go on to the next word of the entries that tie with this one

%endif
