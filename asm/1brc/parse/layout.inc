; How the rows of the file at hand are laid out. detect_file sets this before
; the workers start, and they only read it.

%ifndef LAYOUT_INC
%define LAYOUT_INC

%include "1brc/plan/plan.inc"

QUOTE equ '"'

; A file of one column has no delimiter. A line end stands in, as it can never
; be found within a line.
DELIMITER_NONE equ LF

; The bits of layout_classes. Under -t space, blanks are delimiters too.
CLASS_BLANK     equ 1
CLASS_DELIMITER equ 2
CLASS_LINE_END  equ 4
CLASS_QUOTE     equ 8
CLASS_SEPARATOR equ CLASS_DELIMITER | CLASS_LINE_END

; A column to keep, and where.
struc pick
    .column: resd 1     ; from 0; PICKS_END after the last
    .slot:   resd 1
endstruc
PICKS_END equ -1

extern layout_classes      ; a byte for each byte
extern layout_needles      ; needles that find a delimiter
extern layout_picks        ; in the order of the columns

; Quadwords.
extern layout_name         ; of the file, for messages
extern layout_first_line   ; the number of the first row's line
extern layout_delimiter    ; a byte, DELIMITER_NONE or DELIMITER_BLANKS
extern layout_columns      ; for each slot, its column from 0
extern layout_fields       ; the first row's row.fields
extern layout_width        ; and its row.width

; Bytes.
extern layout_challenge    ; no quotes, and names are kept as they are
extern layout_one_line     ; a quoted field must end on its line

extern layout_set      ; (delimiter, 1 for the challenge's dialect): with nothing picked
extern layout_pick     ; (slot, column from 0)

%endif
