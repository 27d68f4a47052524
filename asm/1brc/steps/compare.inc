; Comparing each cell of a slot with a test's text or number. All take
;   rdi = cells*; rsi = rows, at least 1; rdx = room for a byte each, which gets an OUTCOME

%ifndef COMPARE_INC
%define COMPARE_INC

extern compare_values   ; r8:rcx = a wide value; the cells have been read as wide values
extern compare_texts    ; rcx = a padded text, r8 = its size: by unsigned bytes
extern compare_contents ; likewise: whether each cell contains it

%endif
