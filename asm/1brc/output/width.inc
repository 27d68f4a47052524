; How many cells of a terminal a text takes.

%ifndef WIDTH_INC
%define WIDTH_INC

extern width_escaped    ; (start, end, the columns of its key) -> the cells of what escape_visibly prints
extern width_fit        ; (those three, cells) -> rax = the end of what fits them, rdx = the cells left

%endif
