; Comparing each cell of a column with a test's text or number. All take
;   rdi = cells*; rsi = rows, at least 1; rdx = room for a byte each, which gets an OUTCOME

%ifndef COMPARE_INC
%define COMPARE_INC

extern compare_narrow   ; rcx, r8 = the floor and the ceiling of a number
extern compare_wide     ; r8:rcx = a wide value
extern compare_texts    ; rcx = a padded text, r8 = its size: by unsigned bytes
extern compare_contents ; likewise: whether each cell contains it

%endif
