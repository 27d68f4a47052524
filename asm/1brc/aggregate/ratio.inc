; The exact value of a figure, before it is rounded.

%ifndef RATIO_INC
%define RATIO_INC

%include "1brc/aggregate/words.inc"

; The forms that a figure comes in. The first three need no `ratio`.
FORM_NONE  equ 0    ; there is no figure
FORM_COUNT equ 1    ; rax, unsigned
FORM_SMALL equ 2    ; rax / rdx narrow units, both signed and rdx above 0
FORM_RATIO equ 3
FORM_ROOT  equ 4    ; the square root of the ratio

; The numerator of a variance has up to 374 bits, and ratio_compare multiplies it
; by two words.
RATIO_WORDS equ 8

; numerator / (divisors[0] * divisors[1] * whole * 10^decimals)
struc ratio
    .numerator: resq RATIO_WORDS    ; signed
    .divisors:  resq 2              ; above 0
    .whole:     resq 1              ; whole*, for a share of a long total; else 0, for 1
    .decimals:  resq 1
endstruc

; A `finish` routine can end by jumping to one of these, with its own arguments.
extern ratio_of_value   ; (ratio*, value*, r9 = its size) -> a form
extern ratio_of_sum     ; (ratio*, sum*, r8 = a divisor, r9 = the size of a value) -> a form

extern ratio_load       ; (ratio*, integer*, its words, r9 = the size of a value): in that value's units
extern ratio_from_form  ; (ratio*, rax, rdx, ecx = a form): fill it, if that form has not
extern ratio_floor      ; (ratio*, ROOT_WORDS words, exponent, factor): see there
extern ratio_round      ; (ratio*, form, decimals, ROOT_WORDS words) -> rax = their count, rdx = the sign
extern ratio_order      ; (ratio*, rax, rdx, ecx = a form) -> as figure_order
extern ratio_compare    ; (ratio*, ratio* of the same figure) -> eax = -1, 0 or 1; both are used up

%endif
