; The fast way through files of the challenge's dialect.

%ifndef CHALLENGE_INC
%define CHALLENGE_INC

extern challenge_scan   ; (worker*, start, end, 1 if CRLF may end a row) -> as rows_parse
extern challenge_finish ; (worker*): move what the scanner holds into the worker's table

%endif
