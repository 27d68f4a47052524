; Recognising a file from its first bytes. Every failure is fatal.

%ifndef DETECT_INC
%define DETECT_INC

; (summary*) -> 0 if the open file has no row; else the dialect is set, the
; cursor stands at the first row of data, and the summary has titles if it can
extern detect_file
extern detect_skipped   ; a quadword: the bad rows that were skipped above first rows

; Its steps, at the head's cursor.
extern encoding_recognise   ; (): pass a byte-order mark; refuse what is not text
extern delimiter_recognise  ; () -> the delimiter of the row
extern columns_choose       ; (the first row*): pick the columns that were asked for
extern header_recognise     ; (the first row*) -> 1 if it is a header
extern header_take          ; (summary*, the first row*): keep its titles, and pass it

%endif
