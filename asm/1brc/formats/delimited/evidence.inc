; What the rows below a file's first row show about it.

%ifndef EVIDENCE_INC
%define EVIDENCE_INC

%include "1brc/preview/preview.inc"

MOST_COLUMNS equ 64

COMES_AGAIN equ KIND_OTHER << 1     ; the same word stands below

; A field of the first row.
struc head_field
    .text:  resq 1
    .size:  resq 1
    .kind:  resd 1
    .below: resd 1      ; the set of KINDs in its column, and COMES_AGAIN
endstruc

struc evidence
    .count:       resd 1    ; of .fields
    ; The first row's fields.
    .titles:      resd 1    ; words or numbers above values, none of which is of their kind
    .labels:      resd 1    ; such as 2020-01, above numbers only
    .ordinary:    resd 1    ; words that come again, and other texts above their kind
    .numbers:     resd 1
    .years:       resd 1
    .year_steps:  resd 1    ; numbers that are 1, 5 or 10 from the number before
    .counting:    resd 1    ; numbers that go on with 0, 1, 2 ... or 1, 2, 3 ...
    ; The numbers below the first row's numbers.
    .under:       resd 1
    .under_years: resd 1
    .under_alike: resd 1    ; whole, and with as many digits as the one above
                  alignb 8
    .fields:      resb MOST_COLUMNS * head_field_size
    .preview:     resb preview_size
endstruc

extern evidence_read_first  ; (evidence*)
extern evidence_read_below  ; (evidence*)

%endif
