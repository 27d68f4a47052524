; The evidence that recognition weighs: the rows near the start of a file, as the
; general splitter reads them with the file's layout. Only whole rows count, and the
; same ones however the file is read.

%ifndef PREVIEW_INC
%define PREVIEW_INC

%include "1brc/preview/lookahead.inc"

ALL_ROWS equ 0x7fffffff

; What a field's text looks like. Each is a bit, so that a column has a set of them.
KIND_MISSING equ 1
KIND_NUMBER  equ 2
KIND_WORD    equ 4
KIND_LABEL   equ 8      ; starts with a digit, but is no number: 2020-01, 0-14
KIND_OTHER   equ 16

HEADER_ROWS equ 16      ; the rows that the first row is compared with

; What the first row is taken for. From VERDICT_HEADER on, it is a header.
VERDICT_DATA      equ 0
VERDICT_MIXED     equ 1 ; as much speaks for a header as against one
VERDICT_OPEN      equ 2 ; nothing does
VERDICT_DOUBT     equ 3 ; something speaks for one, but not enough
VERDICT_HEADER    equ 4
VERDICT_ROW_NAMES equ 5 ; a header without a title for the first column
VERDICT_STATED    equ 6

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
extern preview_move         ; (lookahead*, a line's start): move the cursor there, but not the limit
extern preview_pass_to      ; (lookahead*, a byte): the same for its line, counting the lines
extern preview_begin        ; (preview*, lookahead*, the start of a row, the most rows)
extern preview_begin_first  ; (preview*, lookahead*, the most rows): the fields of .first, then rows
extern preview_begin_row    ; (preview*, lookahead*, row*, the most rows): likewise for that row
; (preview*, visit, argument): call visit(preview*, argument) for each row but blank ones and
; comments, until it returns other than 0 -> that, or 0
extern preview_walk
extern keep_preview         ; (lookahead*): prepare the preview at the cursor, and copy it
extern keep_recall          ; (lookahead*): make that copy the window and the preview

; How a text ends.
ENDS_IN_TEXT    equ 0   ; or in a year
ENDS_IN_WHOLE   equ 1
ENDS_IN_DECIMAL equ 2

extern kind_of_ending       ; (start, end) -> an ENDS value; rdx = the start of its number
extern kind_of_year         ; (text, size > 0) -> a number below 10000, or -1; edx = 1 for a year
extern kind_of              ; (start, end, layout*) -> a KIND

%endif
