; Rows as text. Row N depends on the seed and on N alone.

%ifndef ROWS_INC
%define ROWS_INC

%include "1brc-gen/stations.inc"

; The longest value, with its LF.
MAX_VALUE_SIZE equ 6

; rows_write may write this much past the end of its rows.
ROWS_PADDING equ NAME_STEP

extern rows_seed        ; (seed)
extern rows_write       ; (buffer, first row, count above 0) -> the end of the text

%endif
