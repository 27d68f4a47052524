; The totals that shares are taken of.

%ifndef SHARE_INC
%define SHARE_INC

%include "1brc/aggregate/aggregate.inc"

; Room for 2^64 wide sums.
WHOLE_WORDS equ 4

; What all groups add up to: their rows, or their sums of one subject.
struc whole
    .words:       resq WHOLE_WORDS  ; signed; after share_settle, the magnitude
    .count:       resq 1            ; of the magnitude's words; 0 before share_settle
    .is_negative: resq 1
endstruc

extern share_whole      ; (a subject, or NO_SUBJECT for the rows) -> whole*; keeps all but rax and r11
extern share_add        ; (WHOLE_WORDS words, entry*, subject): add the entry's part to them
extern share_settle     ; (whole*): once its words hold the total
extern share_of_rows    ; as `finish`, for a share of no column

%endif
