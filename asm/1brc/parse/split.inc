; Rows and fields, by the rules of a file's layout. The text is padded, and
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

; With one of these, split_rewrite gives the field's real text.
FIELD_DOUBLED     equ 1     ; a quote in the text is written twice
FIELD_ESCAPED     equ 2     ; a quote or a backslash in it follows a backslash
FIELD_TIME        equ 4     ; a log's 31/Jan/2026:23:59:59
FIELD_ZERO        equ 8     ; a log's - for no bytes
FIELD_REWRITE     equ FIELD_DOUBLED | FIELD_ESCAPED | FIELD_TIME | FIELD_ZERO

FIELD_LINE_BREAK  equ 16
FIELD_AFTER_QUOTE equ 32    ; something follows the closing quote
FIELD_OPEN        equ 64    ; there is no closing quote
FIELD_BACKSLASH   equ 128   ; a backslash seems meant to escape the closing quote
FIELD_TROUBLE     equ FIELD_LINE_BREAK | FIELD_AFTER_QUOTE | FIELD_OPEN | FIELD_BACKSLASH

FIELD_STRAY       equ 256   ; it starts with a quote that its line leaves open, and that is text

REWRITE_PADDING equ 64

ROW_WIDER equ 1             ; under -t space, the row has more fields than the header

struc row
    .start:     resq 1
    .end:       resq 1  ; at its line end, or the limit
    .next:      resq 1
    .line_ends: resq 1  ; from .start to .next
    .fields:    resq 1
    .width:     resq 1  ; .fields, less the empty ones at the end; 0 for a blank row or a comment
    .remarks:   resq 1  ; ROW bits
    .slots:     resb MAX_SLOTS * field_size     ; empty where the row has no such column
endstruc

extern split_row        ; (start, limit, row*, layout*) -> a PROBLEM or 0
extern split_rewrite    ; (field*, destination) -> the size of its real text

; One field or line.
extern split_field      ; (start, limit, field*, layout*) -> the separator after it, or limit
extern split_bare_field ; the same, with quotes as text
extern split_is_comment ; (start, limit, layout*) -> 1 or 0
extern split_next_line  ; (a line end or limit, limit) -> where the next line starts

; The steps of split_row, in row.asm.
extern split_fields, split_end_row, split_pick_from_end

%endif
