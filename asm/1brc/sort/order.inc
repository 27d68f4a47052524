; The order of the rows, as a sequence of 64-bit words for each entry.
;
; Entries are in order when their first words are. Those with the same first
; word are ordered by their second, and so on; two entries always differ in some
; word. A `place` says which word is meant. It belongs to a group of entries
; that have agreed in all the words before it.

%ifndef ORDER_INC
%define ORDER_INC

%include "1brc/plan/plan.inc"

; The kinds of word, which order.asm explains.
BY_FIGURE equ 0
BY_PIVOT  equ 1
BY_WHOLE  equ 2
BY_HIGH   equ 3
BY_LOW    equ 4
BY_TEXT   equ 5
BY_BYTES  equ 6
; Added to one of the last five, for a column of order.per. Its place.offset counts from its start.
BY_PER    equ 5

EQUALS_PIVOT equ 1

; The bytes of a key in one word.
WORD_BYTES equ 7

struc place
    .word:   resq 1     ; routine(entry*, place*) -> the entry's word here
    .order:  resq 1     ; order*
    .pivot:  resq 1     ; entry*, while figures are compared exactly
    .offset: resd 1     ; in the stored key
    .column: resw 1     ; the key column that the offset lies in
    .step:   resw 1     ; the kind of word
endstruc

struc order
    .first:       resb place_size   ; of the first word
    .figure:      resq 1    ; the figure* that ranks the entries, or 0
    ; XORed into words: all ones for a falling order, else 0.
    .figure_flip: resq 1
    .key_flip:    resq 1
    .quota:       resq 1    ; under .per, so many entries of each value need an order; -1 for all
    ; Bit N of these stands for key column N.
    .per:         resq 1    ; it comes before the figure
    .numeric:     resq 1    ; it is ordered by value, as every key is a number
    .whole:       resq 1    ; every key is digits, with no leading zero
    ; For a numeric column whose value is a rank in the calendar, the places of its format; else 0.
    .places:      resq MAX_KEY_COLUMNS
endstruc

; copy_place TO, FROM: both are addresses. Clobbers xmm0 and xmm1.
%macro copy_place 2
    movdqu  xmm0, [%2]
    movdqu  xmm1, [%2 + 16]
    movdqu  [%1], xmm0
    movdqu  [%1 + 16], xmm1
%endmacro

extern order_choose     ; (order*, zeroed but for .numeric and .whole; figure* or 0; 1 to reverse; .per)
extern order_advance    ; (place*, entry*): go on to the next word of the entries that tie with this one

%endif
