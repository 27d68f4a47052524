; The fast way through the challenge's rows.

%ifndef CHALLENGE_INC
%define CHALLENGE_INC

extern challenge_scan   ; (worker*, start, end) -> the line ends passed, or -1 if it declines the chunk
extern challenge_fill, strict_fill  ; as format.fill

%endif
