; The evidence that recognition weighs: the rows near the start of a file, as the
; general splitter reads them with the file's layout. Only whole rows count, and the
; same ones however the file is read.

%ifndef PREVIEW_INC
%define PREVIEW_INC

%include "1brc/preview/lookahead.inc"

PREVIEW_SIZE equ 64 * KIB    ; the bytes after the first line
ALL_ROWS     equ 0x7fffffff

; What a field's text looks like. Each is a bit, so that a column has a set of them.
KIND_MISSING equ 1
KIND_NUMBER  equ 2
KIND_WORD    equ 4
KIND_LABEL   equ 8      ; starts with a digit, but is no number: 2020-01, 0-14
KIND_OTHER   equ 16

HEADER_ROWS equ 16      ; the rows that the first row is compared with

; What the first row is taken for. From VERDICT_HEADER on, it is a header.
VERDICT_DATA      equ 0
VERDICT_OPEN      equ 1 ; nothing speaks for a header or against one
VERDICT_DOUBT     equ 2 ; something speaks for one, but not enough
VERDICT_HEADER    equ 3
VERDICT_ROW_NAMES equ 4 ; a header without a title for the first column
VERDICT_STATED    equ 5

; A walk over rows. A format may go over the fields of each as well.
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

extern preview_prepare      ; (lookahead*, the first row's size): have the preview in the window
extern preview_limit        ; (lookahead*) -> where it ends; no other register changes
extern preview_next_line    ; (lookahead*, a line's start) -> the next one's, or 0
extern preview_begin        ; (preview*, lookahead*, the start of a row, the most rows)
extern preview_begin_first  ; (preview*, lookahead*, the most rows): the fields of .first, then rows
; (preview*, visit, argument): call visit(preview*, argument) for each row but blank ones and
; comments, until it returns other than 0 -> that, or 0
extern preview_walk
extern kind_of              ; (start, end, layout*) -> a KIND

%endif
