; Choosing a file's format. row/format.inc says what a format is.

%ifndef FORMATS_INC
%define FORMATS_INC

extern formats_choose   ; (lookahead*): open its layout with the format of the line at the cursor

%endif
