; Where a chunk of CSV may end.

%ifndef CUT_INC
%define CUT_INC

extern cut_rows         ; a job.cut

%endif
