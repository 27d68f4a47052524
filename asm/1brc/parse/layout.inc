; How the rows of one file are laid out. Detection fills a layout in before the
; file's rows are read, and from then on it is only read:
;
;   1. layout_begin chooses the dialect. Rows can now be split, but no slot is
;      filled and any number of fields will do.
;   2. The caller sets .fields, .width, .has_header and .bindings.
;   3. layout_finish works out the rest. It may be called again after a change.

%ifndef LAYOUT_INC
%define LAYOUT_INC

%include "simd/search.inc"
%include "1brc/plan/plan.inc"

BYTE_VALUES equ 256

DIALECT_CSV       equ 0
DIALECT_CHALLENGE equ 1     ; quotes are text, and a name keeps its blanks
DIALECT_LOG       equ 2     ; a web server's access log

; A file of one column has no delimiter. A line end stands in, as it can never
; be found within a line.
DELIMITER_NONE equ LF

; The bits of layout.classes. Under -t space, blanks are delimiters too.
CLASS_BLANK     equ 1
CLASS_DELIMITER equ 2
CLASS_LINE_END  equ 4
CLASS_QUOTE     equ 8
CLASS_SEPARATOR equ CLASS_DELIMITER | CLASS_LINE_END

; The field that a slot of the plan stands for in this file.
struc binding
    .position: resq 1   ; from 0; or -1 for the last field, -2 for the one before it
    .from:     resq 1   ; the characters of COL:FROM-TO, from 0, without .to;
    .to:       resq 1   ; 0 and -1 for the whole field
endstruc

; The bindings as the splitter meets them: sorted by their positions, taken as
; unsigned. So those from the start come first, then PICKS_END, then those from the end.
struc pick
    .position: resd 1
    .slot:     resd 1
endstruc
PICKS_END equ 0x7fffffff

MISSING_VALUE_SIZE equ 16

struc layout
    .name:          resq 1  ; of the file, for messages
    .first_line:    resq 1  ; the number of the first row's line
    .delimiter:     resq 1  ; a byte, DELIMITER_NONE or DELIMITER_BLANKS
    .quotes:        resq 1  ; a QUOTES style
    .fields:        resq 1  ; the first row's row.fields
    .width:         resq 1  ; and its row.width
    ; A row with plain quotes, no line break and so many fields needs no further check.
    .least_fields:  resq 1  ; 0 until layout_finish
    .most_fields:   resq 1
    .free_text:     resq 1  ; the position from which on a stray quote is text, or PICKS_END
    .challenge:     resb 1  ; 1 in DIALECT_CHALLENGE
    .log:           resb 1  ; 1 in DIALECT_LOG
    .one_line:      resb 1  ; a quoted field must end on its line
    .has_header:    resb 1
    .decimal_comma: resb 1  ; as in the plan
    .thousands:     resb 1
    .has_free_text: resb 1  ; 1 under -t space without --quotes
                    resb 1
    .spellings:     resq 1  ; how many texts of --missing apply
    .missing_count: resq 1  ; and how many of them are numbers
    .picks_from_end: resq 1 ; how many follow PICKS_END
    .needles:       resb needles_size   ; they find a delimiter
    .classes:       resb BYTE_VALUES
    .bindings:      resb MAX_SLOTS * binding_size
    .picks:         resb (MAX_SLOTS + 1) * pick_size
    .missing_values: resb MAX_SPELLINGS * MISSING_VALUE_SIZE    ; as number_parse gives them
endstruc

extern layout_begin     ; (layout*, delimiter, DIALECT): keeps .name and .first_line
extern layout_finish    ; (layout*)

%endif
