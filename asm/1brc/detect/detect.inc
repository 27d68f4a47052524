; Recognising a file from its first bytes. Every failure is fatal.

%ifndef DETECT_INC
%define DETECT_INC

; Each routine takes a lookahead* first.
extern detect_file      ; () -> 0 if the open file has no row; else the layout is complete,
                        ; and the cursor stands at the first row of data
extern detect_report    ; (findings*): at its end, for each file in the order of the operands

HEADER_ROWS equ 16      ; the rows that the first row is compared with

; What the first row is taken for. From VERDICT_HEADER on, it is a header.
VERDICT_DATA      equ 0
VERDICT_OPEN      equ 1 ; nothing speaks for a header or against one
VERDICT_DOUBT     equ 2 ; something speaks for one, but not enough
VERDICT_HEADER    equ 3
VERDICT_ROW_NAMES equ 4 ; a header without a title for the first column
VERDICT_STATED    equ 5

; The steps of detect_file.
extern encoding_recognise   ; (): pass a byte-order mark; refuse what is not text
extern first_row_find       ; () -> 0 if there is none
extern first_row_pass_lines ; () -> 0 if none is left but those of --skip, comments and the like
extern first_row_dialect    ; () -> the DIALECT of the line at the cursor
extern first_row_notice_log ; (): say so if only the first line keeps it from being a web log
extern preamble_pass        ; () -> 1 if it passed a title
extern delimiter_recognise  ; () -> the delimiter of the row at the cursor
extern json_refuse_if_seen  ; ()
extern header_guess         ; () -> a VERDICT
extern row_names_recognise  ; () -> 1 or 0
extern row_names_add_title  ; ()
extern verdict_weigh        ; () -> a VERDICT, up to VERDICT_HEADER
extern header_decide        ; (VERDICT)
extern column_order_keep, column_order_check ; ()

%endif
