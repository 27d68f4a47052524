; Rows of words between runs of blanks.

%ifndef WORDS_INC
%define WORDS_INC

extern words_begin      ; as format.begin

%endif
