; What the rows below some row show about it.

%ifndef EVIDENCE_INC
%define EVIDENCE_INC

%include "1brc/preview/preview.inc"

MOST_COLUMNS equ 64

; Beside the KINDs in a column, what stands below a field.
BELOW_TIME  equ KIND_OTHER << 1
BELOW_ALIKE equ KIND_OTHER << 2     ; a whole number with as many digits
BELOW_AGAIN equ KIND_OTHER << 3     ; the same word, its digits aside
BELOW_ONCE  equ KIND_OTHER << 4     ; the same word, further down
BELOW_KINDS equ BELOW_TIME - 1 - KIND_MISSING

; A field of the row.
struc head_field
    .text:  resq 1
    .size:  resq 1
    .kind:  resd 1
    .below: resd 1      ; KIND and BELOW bits
endstruc

struc evidence
    ; The row's fields. verdict.asm counts these.
    .titles:      resd 1    ; words or years above values, none of which is of their kind
    .weak_titles: resd 1    ; those of them that are above labels only, such as 10.0.0.1
    .labels:      resd 1    ; such as 2020-01, above numbers only
    .ordinary:    resd 1    ; words that come again, and other texts above their kind
    .alike:       resd 1    ; numbers, other than years, that are like one below
    ; evidence.asm counts the others.
    .count:       resd 1    ; of .fields
    .kinds:       resd 1    ; the set of their KINDs
    .numbers:     resd 1
    .years:       resd 1
    .year_steps:  resd 1    ; numbers that are 1, 5 or 10 from the number before
    .counting:    resd 1    ; numbers that go on with 0, 1, 2 ... or 1, 2, 3 ...
    .first_number: resd 1
    ; The numbers below the row's numbers.
    .under:       resd 1
    .under_years: resd 1
    .under_alike: resd 1    ; whole, and with as many digits as the one above
    ; Copies of the row are no evidence, since `cat` repeats a header; unless two are neighbours.
    .after_copy:  resd 1    ; 1 if the last row was one
    .is_doubled:  resd 1
    .again:       resd 1    ; the BELOW bit for a word that comes again for the first time
                  alignb 8
    .row:         resq 1
    .fields:      resb MOST_COLUMNS * head_field_size
    .preview:     resb preview_size
endstruc

extern evidence_begin       ; (evidence*, lookahead*, row*): of the row alone
extern evidence_gather      ; the same, and from the next HEADER_ROWS rows
extern evidence_look_further ; (evidence*, BELOW_AGAIN, or BELOW_ONCE if once is not enough)
extern evidence_passes_row  ; (evidence*) -> 1 if the row of its preview is bad or a copy
extern evidence_is_whole    ; (text, size) -> the zero flag, set if it has only digits
extern verdict_conclude     ; (evidence*) -> a VERDICT, up to VERDICT_HEADER; keeps rdi

%endif
