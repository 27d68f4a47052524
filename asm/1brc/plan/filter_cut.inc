; Finding where a test ends.

%ifndef FILTER_CUT_INC
%define FILTER_CUT_INC

%include "1brc/plan/plan.inc"

extern filter_cut_right ; (condition*, the end of its operator, operator*, a judge of sums) -> the next test
extern filter_end_bare  ; (the end of an operator, 1 for a pattern) -> rdi = the end of the text after it

%endif
