; What a run has learnt besides its table.

%ifndef SUMMARY_INC
%define SUMMARY_INC

%include "1brc/aggregate/aggregate.inc"

struc summary
    .decimals:    resq MAX_SUBJECTS    ; for each value column, the most that a value had
    .titles:      resq 1    ; the key columns' header names, stored like a key; 0 without a header
    .titles_size: resq 1
endstruc

extern the_summary

%endif
