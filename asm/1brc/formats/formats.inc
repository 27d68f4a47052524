; Choosing a file's format. row/format.inc says what a format is.

%ifndef FORMATS_INC
%define FORMATS_INC

extern formats_start    ; (): once the plan is parsed, look up the format that it names
extern formats_keeps_lines ; a byte: 1 if that takes every line for a row, even an empty one
extern formats_choose   ; (lookahead*): open its layout with the format of the line at the cursor

%endif
