; Rows and fields, by the rules of the dialect at hand. The text is padded, and
; `limit` is where it ends.

%ifndef SPLIT_INC
%define SPLIT_INC

%include "1brc/plan/plan.inc"

CRLF equ CR | LF << 8

struc field
    .start:   resq 1    ; of its text, without the quotes or blanks around it
    .end:     resq 1
    .remarks: resq 1    ; FIELD bits
endstruc

FIELD_DOUBLED     equ 1 ; each quote in the text is written twice
FIELD_LINE_BREAK  equ 2
FIELD_AFTER_QUOTE equ 4 ; something follows the closing quote
FIELD_OPEN        equ 8 ; there is no closing quote

struc row
    .start:     resq 1
    .end:       resq 1  ; at its line end, or the limit
    .next:      resq 1
    .line_ends: resq 1  ; from .start to .next
    .fields:    resq 1
    .width:     resq 1  ; .fields, less the empty ones at the end; 0 for a blank row or a comment
    .slots:     resb SLOT_COUNT * field_size    ; empty where the row has no such column
endstruc

extern split_field      ; (start, limit, field*) -> the separator after it, or limit
extern split_row        ; (start, limit, row*) -> a PROBLEM or 0
extern split_next_line  ; (a line end or limit, limit) -> where the next line starts

%endif
