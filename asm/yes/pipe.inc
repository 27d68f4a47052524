; The way into a pipe.

%ifndef PIPE_INC
%define PIPE_INC

extern pipe_pour        ; (): returns only when refused

%endif
