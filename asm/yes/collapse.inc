; The way into a file on a tmpfs without huge pages.

%ifndef COLLAPSE_INC
%define COLLAPSE_INC

extern collapse_pour    ; (): returns only when refused

%endif
