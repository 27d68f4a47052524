; Rows of words between runs of blanks.

%ifndef FORMAT_WORDS_INC
%define FORMAT_WORDS_INC

extern words_begin      ; as format.begin
extern widths_settle    ; as format.settle
extern widths_fill      ; as format.fill

%endif
