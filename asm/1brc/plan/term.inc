; Terms: columns as the command line names them, and finding them in a file's first row.

%ifndef TERM_INC
%define TERM_INC

%include "1brc/plan/plan.inc"

struc cell
    .text: resq 1
    .size: resq 1
endstruc

; The first row of a file, or the names of a web log's columns.
struc heading
    .cells:     resq 1  ; the address of a `cell` for each field
    .count:     resq 1
    .has_names: resb 1  ; 1 if the row is known to hold names
    .is_data:   resb 1  ; 1 if it is known not to
    .is_ragged: resb 1  ; 1 if other rows may have more fields
    .may_hide:  resb 1  ; 1 if some field is a time that is shown without its offset
    .unnumbered: resb 1 ; 1 if one more cell follows, for a column that only its name can find
    .lacks_value: resb 1 ; 1 if no column is the value by default
    .is_open:   resb 1  ; 1 if any row may bring further names; those are exact, and no number counts
                resb 1
endstruc

; What stands for that column's number. No row has so many fields.
UNNUMBERED equ 1 << 30
; And the number of the column 0.
WHOLE_LINE equ UNNUMBERED + 1

; What term_locate returns in edx.
LOCATED_NOWHERE equ 0
LOCATED_TWICE   equ 1   ; several fields have the name
LOCATED_FIELD   equ 2

extern term_is_exact        ; a byte: 1 if names that differ in letter case are two columns
extern term_read            ; (term*, text, size) -> eax = 1 for a name, 0 for a number, -1 for neither
extern term_as_name         ; (term*): take all that was typed as a name
extern term_drop_suffix     ; (term*)
extern term_copy            ; (term*, the term* to copy)
extern term_equals          ; (term*, term*) -> eax = 1 if both are written alike
extern term_is_literal      ; (term*, heading*) -> eax = 1 if a field is really named like -1 or x:1-3
extern heading_find_name    ; (name, size, heading*) -> as term_locate
extern heading_cell         ; (heading*, number from 1 or -1) -> rax, rdx = that field's text; rax = 0 for none
extern term_locate          ; (term*, heading*) -> edx = a LOCATED; rax = a number as in term.number

%endif
