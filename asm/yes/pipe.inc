; Writing to a pipe.

%ifndef PIPE_INC
%define PIPE_INC

extern pipe_write_forever   ; (): returns only when refused

%endif
