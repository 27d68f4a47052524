; Recognising a file from its first bytes. Every failure is fatal.

%ifndef DETECT_INC
%define DETECT_INC

; Each routine takes a lookahead* first.
extern detect_file      ; () -> 0 if the open file has no row; else the layout is complete,
                        ; and the cursor stands at the first row of data
extern detect_report    ; (findings*): at its end, for each file in the order of the operands

; The steps of detect_file.
extern first_row_find       ; () -> 0 if there is none
extern first_row_pass_lines ; () -> 0 if none is left but those of --skip, comments and the like
extern header_guess         ; () -> a VERDICT
extern header_decide        ; (VERDICT)
extern contents_survey      ; (): once the cursor is at the rows, fill in layout.shown
extern contents_report      ; (): add what that holds to the facts
extern column_order_keep, column_order_check ; ()

%endif
