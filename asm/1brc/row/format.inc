; What a format gives the rest of 1brc. Each has a folder in formats/, and a row in the
; table of formats/formats.asm:
;
;       format_begin log, log_recognises
;           provide split, log_split_row
;           ...
;       format_end
;
; layout_open copies a row into a file's layout, so `call [layout + format.split]` runs
; the routine of whichever format that file has. One that a row leaves out returns 0.

%ifndef ROW_FORMAT_INC
%define ROW_FORMAT_INC

%include "1brc/value/number.inc"

; What a row is to the search for a total at the end of a file.
ROLE_ORDINARY equ 0
ROLE_ASIDE    equ 1     ; it may follow the last row: a blank or bad one, or a note
ROLE_TOTAL    equ 2     ; it has a label such as Total; rdx = the position of that

struc format, notation_size
    ; Recognition. Each takes a lookahead*.
    .open:       resq 1     ; (): call layout_begin for the row at the cursor; or set .looks_again
    .confirm:    resq 1     ; (): end the run if the first row casts doubt on the format
    .header:     resq 1     ; () -> the VERDICT on the first row
    .settle:     resq 1     ; (): at the first row of data, choose the rules that the preview calls for
    .survey:     resq 1     ; (): for --describe, before .open: guess the options that it needs
    .review:     resq 1     ; () -> 1 if, with the first row found, it has guessed a further one
    ; Rows, the general way, which defines what they mean.
    .begin:      resq 1     ; (layout*): adjust a layout that delimited_begin has made
    .names:      resq 1     ; (held_heading*, the first row*, layout*): list the columns' names
    .split:      resq 1     ; (start, limit, row*, layout*) -> a PROBLEM or 0
    .rewrite:    resq 1     ; (field* with a flag of FIELD_REWRITE, destination) -> its real size
    .role:       resq 1     ; (row*, its problem, layout*, field* for its label) -> a ROLE
    .is_shuffled: resq 1    ; (a row's start, limit, layout*) -> 1 if it is the header in another order
    ; Rows of members: see formats/members.
    .walk:       resq 1     ; (walk*, start, end) -> what is wrong with the line, or 0: visit its members
    .word:       resq 1     ; (start, end of a bare value in use) -> likewise; rdx = its end, or its start for null
    ; Chunks.
    .cut:        resq 1     ; (start, end, layout*) -> the end of the last whole row, unless .one_line
    .fill:       resq 1     ; (worker*, start, end) -> line ends: put a chunk's rows into blocks
    .report:     resq 1     ; (lookahead*, the finding* that may end the run): after a file's last chunk
    ; Words.
    .advise:     resq 1     ; (start, end of a row with a bad value) -> a string of advice, or 0
    .misfit:     resq 1     ; a template: the reason for PROBLEM_MISFIT, given row.fields
    .delimiters: resq 1     ; a string for --describe, where layout.delimiter does not tell
endstruc

; A row is its `recognises` and then its provisions. Of two for one member, the later counts.
struc format_row
    .recognises: resd 1     ; `offsets`: (lookahead*) -> 1 if the line at the cursor calls for it
    .provisions:
endstruc
struc provision
    .member: resd 1         ; of `format`; 0 after the last
    .value:  resd 1         ; `offsets`
endstruc

; format_begin NAME, RECOGNISES ... format_end: define NAME_format.
%macro format_begin 2
    constant %1_format, 4
    offsets %2
%endmacro

%macro provide 2
    dd      format.%1
    offsets %2
%endmacro

%macro format_end 0
    dd      0
%endmacro

%endif
