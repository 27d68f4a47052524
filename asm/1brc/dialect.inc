; How the rows of the file at hand are laid out. sniff_file sets this before
; the workers start, and they only read it.

%ifndef DIALECT_INC
%define DIALECT_INC

%include "1brc/request.inc"

QUOTE equ '"'

; A file of one column has no delimiter. A line end stands in, as it can never
; be found within a line.
DELIMITER_NONE equ LF

; The bits of dialect_classes. Under -t space, blanks are delimiters too.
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

extern dialect_classes      ; a byte for each byte
extern dialect_needles      ; needles that find a delimiter
extern dialect_picks        ; in the order of the columns

; Quadwords.
extern dialect_delimiter    ; a byte, DELIMITER_NONE or DELIMITER_BLANKS
extern dialect_columns      ; for each slot, its column from 0
extern dialect_fields       ; the first row's row.fields
extern dialect_width        ; and its row.width

; Bytes.
extern dialect_challenge    ; no quotes, and names are kept as they are
extern dialect_one_line     ; a quoted field must end on its line

extern dialect_set      ; (delimiter, 1 for the challenge's dialect): with nothing picked
extern dialect_pick     ; (slot, column from 0)

%endif
