; The result: what stands between the finished table and the output. It is made in
; steps, each of which may look at all groups. None of them changes the plan.

%ifndef RESULT_INC
%define RESULT_INC

%include "1brc/plan/plan.inc"
%include "1brc/sort/sort.inc"

; A figure as it is printed.
struc printed
    .figure:   resq 1   ; figure*
    .write:    resq 1   ; figure_write, or a routine like it
    .decimals: resq 1   ; its last argument
    .is_text:  resq 1   ; 1 if it writes no number
endstruc

struc result
    .rows:        resb sorted_size  ; the groups that are printed, in their order
    .titles:      resq 1            ; of the key's columns, stored like a key
    .titles_size: resq 1
    .timed:       resq 1            ; a bit for each test of --having whose figure is a time
    .figures_end: resq 1            ; the address after the last
    .figures:     resb MAX_FIGURES * printed_size
endstruc

extern result_make      ; (result*, zeroed; the finished table*); may fail for memory

%endif
