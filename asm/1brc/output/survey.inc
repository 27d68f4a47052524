; The pass over all entries that comes before the sort.

%ifndef SURVEY_INC
%define SURVEY_INC

extern survey_entries   ; (): prepare their figures, and report each column's missing values

%endif
