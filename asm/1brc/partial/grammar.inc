; The words of the partial format, and what its reader and writer share. Files of
; every version must stay readable for good: any change is a new version.

%ifndef GRAMMAR_INC
%define GRAMMAR_INC

%include "1brc/aggregate/define.inc"
%include "1brc/plan/plan.inc"

CLASSIC_VERSION equ 1       ; min, mean and max of one whole column, over all rows
NEWEST_VERSION  equ 2

; How each kind of line starts.
%define PARTIAL_START    "1brc-partial "
%define PARTIAL_KEYS     "keys "
%define PARTIAL_KEY      "key"
%define PARTIAL_NUMBERS  "numbers"
%define PARTIAL_TEXTS    "texts"
%define PARTIAL_WHERE    "where"
%define PARTIAL_FIGURE   "figure"
%define PARTIAL_NAMES    "names"
%define PARTIAL_DECIMALS "decimals"
%define PARTIAL_TITLES   "titles"
%define PARTIAL_ROW      "row"
%define PARTIAL_PAIR     "distinct"
%define PARTIAL_END      "end "

; In a text, bytes below a space and these two are written as \xNN.
PARTIAL_ESCAPE equ '\'
PARTIAL_DELETE equ 0x7f

; A percentile is named by its rank in percent, which has so many decimals.
PERCENT_DECIMALS equ 16

; A line of the question, as the first partial had it.
struc question_line
    .next: resq 1       ; or 0
    .size: resq 1       ; with the LF
    .text:
endstruc

extern partial_version  ; of the partials that were merged; 0 without --merge
extern question_lines   ; question_line*: the first

; next_column SUBJECT: advance to the next, from -1. Then `jb` jumps unless all are done.
%macro next_column 1
    inc     %1
    cmp     %1, [the_plan + plan.subject_count]
%endmacro

; subject_offsets REGISTER, SUBJECT: point at a subject's part of [shape_in_use]'s offsets.
%macro subject_offsets 2
    imul    %1, %2, SUBJECT_STATES * 4
    add     %1, [shape_in_use]
    add     %1, shape.offsets
%endmacro

%endif
