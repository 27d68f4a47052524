; What the files that recognise a table share. Each routine takes a lookahead* first.

%ifndef CSV_INC
%define CSV_INC

%include "1brc/formats/delimited/delimited.inc"
%include "1brc/formats/delimited/candidates.inc"

extern delimiter_at         ; (a row's start) -> the one that was given, or else that of this row
extern contest_narrow       ; (a set of candidates, the most lines) -> those that the rows favour
extern csv_fill             ; as format.fill
extern title_pass           ; (the delimiter of the line at the cursor) -> 1 if it passed a title
extern title_pass_to        ; (a row's start): pass the lines above it, with a notice
extern outline_find_table   ; (a line, the most lines) -> a table's start, or 0; edx = its misfits
extern outline_survey       ; as format.survey

%endif
