; The titles of columns and figures.

%ifndef TITLE_INC
%define TITLE_INC

%include "1brc/plan/plan.inc"

extern title_join   ; (text, size, text, size) -> rax, rdx = both as one padded text
extern title_term   ; (term*, the header's name, its size or 0, the field's number)
extern title_by_heading ; (term*, heading*, the picks' positions): as the file names it
extern title_name   ; (term*, heading*, the picks' positions) -> rax, rdx = its field's name, or 0
extern title_find   ; (a string, the option's name) -> figure*; or a usage error that lists the titles

%endif
