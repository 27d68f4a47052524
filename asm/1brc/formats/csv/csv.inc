; What the files that recognise a table share. Each routine takes a lookahead* first.

%ifndef CSV_INC
%define CSV_INC

%include "1brc/formats/delimited/delimited.inc"
%include "1brc/formats/delimited/candidates.inc"

extern delimiter_recognise  ; () -> the delimiter of the row at the cursor
extern contest_narrow       ; (a set of candidates, the most lines) -> those that the rows favour
extern csv_fill             ; as format.fill
extern outline_survey       ; as format.survey

%endif
