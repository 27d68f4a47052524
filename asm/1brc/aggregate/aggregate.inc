; Aggregates: what an entry keeps of a column, and the figures that come of it.

%ifndef AGGREGATE_INC
%define AGGREGATE_INC

; The rows of the table of aggregates. These keep a state for their column:
AGGREGATE_COUNT      equ 0      ; the column's missing values; every entry counts its rows
AGGREGATE_SUM        equ 1
AGGREGATE_MIN        equ 2
AGGREGATE_MAX        equ 3
AGGREGATE_VAR        equ 4      ; the sum of the squares
AGGREGATE_PERCENTILE equ 5      ; the values
AGGREGATE_DISTINCT   equ 6
STATES               equ 7
; These use the states of others.
AGGREGATE_MEAN       equ 7
AGGREGATE_SD         equ 8
AGGREGATE_MEDIAN     equ 9
AGGREGATES           equ 10

; What kind of number a figure is, which decides its decimals.
FIGURE_COUNTED equ 0            ; a whole number
FIGURE_EXACT   equ 1            ; has no more decimals than the values
FIGURE_ROUNDED equ 2

; A row of the table of aggregates. Its routines are described in routines.inc.
struc aggregate
    .name:          resd 1      ; `offsets`: a string; "p" takes a rank after it
    .needs:         resd 1      ; a bit for each state that its figure is made from
    .reads_numbers: resd 1      ; 0 if it only counts a column's texts
    .kind:          resd 1      ; FIGURE_COUNTED, FIGURE_EXACT or FIGURE_ROUNDED
    .finish:        resd 1      ; `offsets`: the routine that works out the figure
    .state:         resd 1      ; `offsets`: its `state`, in the first STATES rows
endstruc

; A rank is the fraction of a key's values below a percentile, in these units.
RANK_ONE equ 1_000_000_000_000_000_000

MAX_SLOTS equ 128
NO_SLOT   equ -1

FIGURE_MAX_DECIMALS equ 100
; A sign, 41 digits, a point, the decimals, and what a wide store may spill.
FIGURE_ROOM equ 192

; A column of the result.
struc figure
    .aggregate:  resq 1
    .slot:       resq 1     ; of the column that it is about; NO_SLOT for the count of rows
    .rank:       resq 1     ; of a percentile
    .title:      resq 1
    .title_size: resq 1
endstruc

extern aggregate_at     ; (index below AGGREGATES) -> aggregate*

; These take entries of [shape_in_use], on any thread.
extern figure_needs_preparing ; () -> eax = 1 if entries need figure_prepare
extern figure_prepare   ; (entry*): once, before any of the following; may take memory
extern figure_kind      ; (figure*) -> eax = FIGURE_COUNTED, FIGURE_EXACT or FIGURE_ROUNDED
extern figure_write     ; (FIGURE_ROOM bytes, entry*, figure*, decimals) -> the text's end; no text for no value
extern figure_order     ; (entry*, figure*) -> a word that never falls as the value rises; 0 for no value
extern figure_compare   ; (entry*, entry*, figure*) -> eax below, at or above 0; no value is the least

%endif
