; How many cells of a terminal a text takes.

%ifndef WIDTH_INC
%define WIDTH_INC

extern width_escaped    ; (bytes, size) -> the cells of what format_escaped prints for them

%endif
