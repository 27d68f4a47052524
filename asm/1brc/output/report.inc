; What the output formats share. All of them print to standard output.

%ifndef REPORT_INC
%define REPORT_INC

%include "1brc/output/decimal.inc"
%include "1brc/table/sort.inc"

struc report
    .summary:       resb summary_size
    .mean_decimals: resq 1
    .rows:          resq 1  ; sorted items
    .rows_end:      resq 1
endstruc

; In a template, these bytes stand for a row's figures.
FIGURE_MIN   equ 1
FIGURE_MEAN  equ 2
FIGURE_MAX   equ 3
FIGURE_COUNT equ 4
FIGURE_SUM   equ 5
FIGURES      equ 5

; Enough for a template with every figure and 100 bytes of text.
FIGURES_ROOM equ FIGURES * DECIMAL_ROOM + 100

extern report_state
extern report_rows      ; (routine): call routine(entry*, index) for each row, in order
extern report_figure    ; (room, stats*, figure) -> the end of its text
extern report_template  ; (room, stats*, template) -> the end of its text
extern report_figures   ; (stats*, template): print it

; The formats. None takes an argument.
extern braces_print, aligned_print, tsv_print, csv_print, json_print, partial_print

%endif
