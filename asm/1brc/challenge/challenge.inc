; The fast way through files of the challenge's dialect.

%ifndef CHALLENGE_INC
%define CHALLENGE_INC

extern challenge_scan   ; (worker*, start, end) -> the line ends passed, or -1 if it declines the chunk
extern challenge_finish ; (worker*): move what the scanner holds into the worker's cache

%endif
