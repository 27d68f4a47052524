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
AGGREGATES           equ 9

; A rank is the fraction of a key's values below a percentile, in these units.
RANK_ONE equ 1_000_000_000_000_000_000

NO_SLOT equ -1

; A column of the result.
struc figure
    .aggregate:  resq 1
    .slot:       resq 1     ; of the column that it is about; NO_SLOT for the count of rows
    .rank:       resq 1     ; of a percentile
    .title:      resq 1
    .title_size: resq 1
endstruc

%endif
