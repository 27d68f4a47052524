; The repetition tester. getline.c declares the same layout.

%ifndef REPEAT_INC
%define REPEAT_INC

struc repetition
    .runs:     resq 1
    .least_ns: resq 1
    .total_ns: resq 1
    .most_ns:  resq 1
    .faults:   resq 1   ; page faults in the fastest run
    .result:   resq 1   ; what the routine returned in the fastest run
endstruc

extern repeat_run       ; (zeroed repetition*, routine, patience in milliseconds)
extern repeat_report    ; (repetition*, bytes per run): a line on standard error

%endif
