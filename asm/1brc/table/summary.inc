; The result of a run, and how to print it.

%ifndef SUMMARY_INC
%define SUMMARY_INC

%include "1brc/table/table.inc"

struc summary
    .table:       resq 1    ; table*
    .key_columns: resq 1    ; 0 for -k none
    .titles:      resq 1    ; the key columns' header names, stored like a key; 0 without a header
    .titles_size: resq 1
    .decimals:    resq 1    ; the most that a value had, up to STATS_DECIMALS
endstruc

extern report_print     ; (summary*, format, decimals of the mean or -1)
extern merge_files      ; (summary* with an empty table, paths, count): read partials, from
                        ; standard input if count is 0; a bad one is fatal

%endif
