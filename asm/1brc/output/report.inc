; The report: a result, printed to standard output.
;
; A format is a routine(printer*). It is called once, on the main thread. It prints
; its head, calls report_rows, and prints its tail. If it needs memory, it takes that
; first, so that a lack of it leaves no partial result.

%ifndef REPORT_INC
%define REPORT_INC

%include "1brc/output/escape.inc"
%include "1brc/output/printer.inc"

extern report_print     ; (result*, format)
extern report_rows      ; (printer*, routine): routine(a printer*, entry*) for each row, on any thread

extern braces_print, aligned_print, tsv_print, csv_print, json_print, bars_print

%endif
