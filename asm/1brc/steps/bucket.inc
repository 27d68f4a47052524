; The suffixes for times: COL:5m and COL:%H.

%ifndef STEP_BUCKET_INC
%define STEP_BUCKET_INC

; The arguments of a bucket's step.
struc bucket
    .length: resq 1     ; in months for GRAIN_YEAR and GRAIN_MONTH, and else in seconds
    .origin: resd 1     ; the second since 1970 at which one of them starts
    .grain:  resb 1     ; to which its start is written
    .kind:   resb 1     ; the last TIME kind that has such buckets
             resb 2
endstruc

extern bucket_read          ; as a suffix
extern bucket_read_format   ; likewise; the argument is a time_format*

%endif
