; Writing to a file on a tmpfs without huge pages.

%ifndef COLLAPSE_INC
%define COLLAPSE_INC

extern collapse_write_forever   ; (): returns only when refused

%endif
