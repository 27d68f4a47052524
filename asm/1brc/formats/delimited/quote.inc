; The rules of quotes. `limit` is where the text ends, and it is padded.

%ifndef QUOTE_INC
%define QUOTE_INC

extern quote_needles        ; needles that find a quote
extern quote_escape_needles ; and a backslash too

; (after an opening quote, limit, layout*) -> rax = the closing quote, edx = FIELD bits
extern quote_skip
extern quote_starts_field   ; (a line's start, a quote in it, layout*) -> 1 or 0

%endif
