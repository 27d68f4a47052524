; What JSON Lines and logfmt share: a row is a line of members, and a column is a member's path.
;
;   {"http":{"status":200},"tags":["a"]}        http.status=200 tags.0=a
;
; A format gives only its grammar, as format.walk. That checks a line, and shows each member to
; a visitor, with its path.
;
;   recognise.asm whether such lines are the rows of a file
;   walk.asm      the path of the member at hand
;   escapes.asm   what a string's escapes stand for
;   split.asm     the general splitter: the visitor that fills the picks
;   fill.asm      the fast way, by the kernels, with paths.asm
;   names.asm     the visitor that lists names, for --describe and for messages

%ifndef MEMBERS_INC
%define MEMBERS_INC

%include "1brc/row/row.inc"

; The flags of a field.
FIELD_ESCAPED equ 1     ; a string with a backslash; this one is among FIELD_REWRITE
FIELD_PRESENT equ 16    ; the row has the member, even if as null
FIELD_BARE    equ 32    ; a word without quotes
FIELD_PARENT  equ 64    ; an object or an array that is not empty

; A member with a longer path is checked, but is no column.
LONGEST_PATH equ 254
PATH_ROOM    equ 256

; An escape has at most so many bytes for each that it stands for, as in \U00000041.
ESCAPE_GROWTH equ 10

struc walk
    .visit:    resq 1       ; (walk*, start, end, FIELD bits), after any members within that value
    .layout:   resq 1
    .limit:    resq 1       ; the line's end
    .reason:   resq 1       ; a string: what is wrong with the line
    .depth:    resq 1
    .later:    resq 1       ; not 0 if an enclosing array is beyond its first element
    .parent:   resq 1       ; where the innermost object or array starts
    .prefix:   resq 1       ; the size of its path, with a dot; 0 for the line itself
    .size:     resq 1       ; of the member's path; above LONGEST_PATH if it is longer
    .route:    resb PATH_ROOM / 8   ; a bit for each dot of the path that stands for nesting
    .path:     resb PATH_ROOM + LONGEST_PATH * ESCAPE_GROWTH + REWRITE_PADDING
               alignb 8
endstruc

; path_of REGISTER, LAYOUT, PICK: point at the `cell` with a pick's path.
%macro path_of 3
    imul    %1, [%2 + layout.positions + %3 * 8], cell_size
    lea     %1, [%2 + layout.members + %1]
%endmacro

; provide_members: the provisions that both formats have.
%macro provide_members 0
    provide settle, members_settle
    provide review, members_review
    provide names, members_names
    provide split, members_split
    provide rewrite, members_rewrite
    provide report, members_report
    provide misfit, members_misfit
%endmacro

extern walk_line        ; (walk*, start, end, format.walk, visit) -> a reason, or 0; .layout is set
extern walk_name        ; (walk*, start, end, FIELD bits): the next member has this name
extern walk_visit       ; (walk*, start, end, FIELD bits): and this value
extern walk_probe       ; (start, end, format.walk) -> a reason or 0, for a line in no known format

extern members_are_asked    ; () -> 1 if the question is one that such rows can answer
extern members_second_line  ; (lookahead*) -> rdi, rsi = the next line that is not empty; both 0 for none
extern members_is_delimiter ; (al) -> the zero flag, set for , ; | and a tab
extern members_take_file    ; (lookahead*) -> 1, unless its lines of members are a table's title

extern members_open     ; (lookahead*): begin the layout
extern members_unescape ; (start, end, destination) -> the size written, which is no more
extern members_hex      ; (digits, their count, limit) -> their value, or -1
extern members_found    ; a byte for each pick: 1 once a row has had its member
extern members_fill_json, members_fill_logfmt
extern members_settle, members_review, members_names, members_split, members_rewrite
extern members_report, members_misfit

%endif
