; Recognising a file from its first bytes. Every failure is fatal.

%ifndef DETECT_INC
%define DETECT_INC

; Each routine takes a lookahead* first.
extern detect_file      ; () -> 0 if the open file has no row; else the layout is complete,
                        ; and the cursor stands at the first row of data
extern detect_report    ; (findings*): at its end
extern column_order_check   ; (): for each file with a row, in the order of the operands
extern refusal_report       ; (finding*): the message for a row of the file, and exit status 1
extern refusal_is_common_label ; (finding* of a total) -> 1 if it is common in the preview

; The steps of detect_file.
extern first_row_find       ; () -> 0 if there is none
extern first_row_pass_lines ; () -> 0 if none is left but those of --skip, comments and the like
extern header_guess         ; () -> a VERDICT
extern header_decide        ; (VERDICT)
extern contents_survey      ; (): once the cursor is at the rows, fill in layout.shown
extern contents_report      ; (): add what that holds to the facts
extern points_survey        ; (): see what the first rows tell of a point, even those that a test drops
extern header_pass          ; ()
extern refusal_most_are_bad ; (a row's start, finding* or 0) -> 1 if most rows from there on are

%endif
