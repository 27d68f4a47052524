; Quotes that may be stray text.

%ifndef DOUBT_INC
%define DOUBT_INC

extern doubt_swallows_rows  ; (row* with a quoted line break, layout*) -> 1 or 0
extern doubt_ends_line      ; (a line end within quotes or limit, limit, layout*) -> 1 or 0

%endif
