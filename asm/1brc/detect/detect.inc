; Recognising a file from its first bytes. Every failure is fatal.

%ifndef DETECT_INC
%define DETECT_INC

; (lookahead*, summary*) -> 0 if the open file has no row; else the layout is complete,
; the cursor stands at the first row of data, and the summary has titles if it can
extern detect_file

; Its steps. Each takes a lookahead* first, and looks at the cursor.
extern encoding_recognise   ; (): pass a byte-order mark; refuse what is not text
extern delimiter_recognise  ; () -> the delimiter of the row
extern columns_choose       ; (): bind the columns that were asked for
extern header_recognise     ; () -> 1 if the first row is a header
extern header_take          ; (summary*): keep its titles, and pass it

%endif
