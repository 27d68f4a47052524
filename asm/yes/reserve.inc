; Writing to a file on ext4.

%ifndef RESERVE_INC
%define RESERVE_INC

extern reserve_write_forever   ; (): returns only when refused

%endif
