; Texts that a spreadsheet might run. Both take (start, end), and give eax = 1 or 0.

%ifndef OUTPUT_FORMULA_INC
%define OUTPUT_FORMULA_INC

extern formula_needs_guard      ; it needs an apostrophe in front
extern formula_is_signed_number ; it only looks like a formula

%endif
