; The evidence that recognition weighs: the rows near the start of a file, as the
; general splitter reads them with the file's layout. Only whole rows count, and the
; same ones however the file is read.

%ifndef PREVIEW_INC
%define PREVIEW_INC

%include "1brc/detect/lookahead.inc"

PREVIEW_SIZE equ 64 * KIB    ; the bytes after the first line
ALL_ROWS     equ 0x7fffffff

; What a field's text looks like. Each is a bit, so that a column has a set of them.
KIND_MISSING equ 1
KIND_NUMBER  equ 2
KIND_WORD    equ 4
KIND_LABEL   equ 8      ; starts with a digit, but is no number: 2020-01, 0-14
KIND_OTHER   equ 16

; A walk over rows, and over the fields of each.
struc preview
    .file:      resq 1          ; lookahead*
    .left:      resq 1          ; how many more rows it may give
    .problem:   resq 1          ; of .row, or 0
    .cursor:    resq 1          ; where the next field starts
    .before:    resq 1          ; where .field started, with its blanks or quote
    .is_quoted: resq 1          ; 1 if .field is in quotes
    .field:     resb field_size
    .row:       resb row_size
endstruc

extern preview_prepare       ; (lookahead*): have the preview in the window, from the cursor on
extern preview_limit         ; (lookahead*) -> where it ends; no other register changes
extern preview_next_line     ; (lookahead*, a line's start) -> the next one's, or 0
extern preview_begin         ; (preview*, lookahead*, the start of a row, the most rows)
extern preview_begin_first   ; (preview*, lookahead*, the most rows): the fields of .first, then rows
extern preview_next_row      ; (preview*) -> 0 after the last; blank rows and comments are left out
extern preview_next_field    ; (preview*) -> 0 after the last; else rdi, rsi = its text
extern preview_try_row       ; (lookahead*, delimiter, start) -> a PROBLEM or 0: fill .first and the layout
extern kind_of              ; (start, end, layout*) -> a KIND

%endif
