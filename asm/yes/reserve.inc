; The way into a file on ext4.

%ifndef RESERVE_INC
%define RESERVE_INC

extern reserve_pour     ; (): returns only when refused

%endif
