; Aggregates: what an entry keeps of a column, and the figures that come of it.

%ifndef AGGREGATE_INC
%define AGGREGATE_INC

; each_aggregate MACRO: the table of aggregates, as `MACRO NAME, name` for each
; row. A row defines AGGREGATE_NAME, and stands for name_aggregate, which the
; aggregate's own file defines. Partials list states in this order.
%macro each_aggregate 1
    ; These keep a state for their column.
    %1 COUNT, count
    %1 NA, na
    %1 SUM, sum
    %1 MIN, min
    %1 MAX, max
    %1 VAR, var
    %1 PERCENTILE, percentile
    %1 DISTINCT, distinct
    ; These use the states of others.
    %1 MEAN, mean
    %1 SD, sd
    %1 MEDIAN, median
    %1 SHARE, share
%endmacro

%assign AGGREGATES 0
%macro number_aggregate 2
AGGREGATE_%1 equ AGGREGATES
    %assign AGGREGATES AGGREGATES + 1
%endmacro
each_aggregate number_aggregate

; The rows before this one keep a state. That of AGGREGATE_COUNT is the number
; of the column's missing values, since every entry counts its rows.
STATES equ AGGREGATE_MEAN

; The rows that -a does not know by their name alone.
UNNAMED_AGGREGATES equ 1 << AGGREGATE_NA | 1 << AGGREGATE_PERCENTILE

; What kind of number a figure is, which decides its decimals.
FIGURE_COUNTED equ 0            ; a whole number
FIGURE_EXACT   equ 1            ; has no more decimals than the values
FIGURE_ROUNDED equ 2
FIGURE_PERCENT equ 3            ; rounded too, but the decimals of the values do not matter

; The rows whose name alone is about the rows, and not about each value column.
ROW_AGGREGATES equ 1 << AGGREGATE_COUNT | 1 << AGGREGATE_SHARE

; A row of the table of aggregates. Its routines are described in define.inc.
struc aggregate
    .name:          resd 1      ; `offsets`: a string; "p" takes a rank after it
    .needs:         resd 1      ; a bit for each state that its figure is made from
    .reads_numbers: resd 1      ; 0 if it only counts a column's texts
    .kind:          resd 1      ; one of those
    .finish:        resd 1      ; `offsets`: the routine that works out the figure
    .state:                     ; in the first STATES rows, a `state` follows
endstruc

; A rank is the fraction of a key's values below a percentile, in these units.
RANK_ONE equ 1_000_000_000_000_000_000
; A percentile is named by its rank in percent, which has so many decimals.
PERCENT_DECIMALS equ 16

; A subject is a column that entries keep states of.
MAX_SUBJECTS equ 128
NO_SUBJECT   equ -1

EXTRA_DECIMALS      equ 4       ; of a rounded figure, beyond those of the values
MAX_FIGURES         equ 256
FIGURE_MAX_DECIMALS equ 100
; A sign, 59 digits, a point, the decimals, and what a wide store may spill.
FIGURE_ROOM equ 192

; A column of the result.
struc figure
    .aggregate:      resq 1
    .subject:        resq 1 ; of the column that it is about; NO_SUBJECT for the rows
    .rank:           resq 1 ; of a percentile
    .title:          resq 1
    .title_size:     resq 1
    .item:           resq 1 ; of -a, that asks for it;
    .term:           resq 1 ; and its column as that was typed, or 0 for the rows
    ; It is printed with so many decimals more than the values have, and at least so many.
    .more_decimals:  resq 1
    .least_decimals: resq 1
    .stretches:      resq 1 ; a STRETCH
endstruc

; When a figure gets more decimals, if it would falsely print as zero.
STRETCH_NEVER      equ 0
STRETCH_ALWAYS     equ 1
STRETCH_BUT_TENTHS equ 2    ; unless the values have one decimal, as the challenge's do

extern aggregate_at     ; (index below AGGREGATES) -> aggregate*
extern percentile_note_figure   ; (figure*): for each of the result, unless that is a partial

; These take entries of [shape_in_use], on any thread.
extern figure_needs_preparing   ; a quadword: 1 if entries need figure_prepare
extern figure_prepare           ; (entry*): once, before any of the following; may take memory
extern figure_finish            ; (ratio*, entry*, figure*) -> its exact value, as ratio.inc says
extern figure_write             ; (FIGURE_ROOM bytes, entry*, figure*, decimals) -> the text's end; no text for no value
extern figure_write_stretched   ; the same, with more decimals for a figure that would falsely print as zero
extern figure_is_zero           ; (entry*, figure*) -> ZF is set if its value is just 0
extern figure_order             ; (entry*, figure*) -> a word that never falls as the value rises; 0 for no value
extern figure_compare           ; (entry*, entry*, figure*) -> eax below, at or above 0; no value is the least

%endif
