; What can be wrong with a row, and how the user is told.

%ifndef BAD_ROW_INC
%define BAD_ROW_INC

; --skip-bad skips these.
PROBLEM_MISSING         equ 1
PROBLEM_NOT_A_NUMBER    equ 2
PROBLEM_TOO_LARGE       equ 3
PROBLEM_AMBIGUOUS_COMMA equ 4
PROBLEM_AMBIGUOUS_POINT equ 5
PROBLEM_FIELD_COUNT     equ 6
PROBLEM_EMPTY_NAME      equ 7
PROBLEM_AFTER_QUOTE     equ 8
PROBLEM_BACKSLASH       equ 9
PROBLEM_NOT_A_LOG       equ 10
PROBLEM_LAST_SKIPPABLE  equ PROBLEM_NOT_A_LOG

; After these, nobody can tell where the next row starts.
PROBLEM_TOO_LONG        equ 11
PROBLEM_OPEN_QUOTE      equ 12
PROBLEM_BREAK_IN_RANGE  equ 13
PROBLEM_STRAY_QUOTE     equ 14

; In the first row.
PROBLEM_DELIMITERS      equ 15
PROBLEM_ONE_COLUMN      equ 16

; Under --strict.
PROBLEM_STRICT_SHAPE    equ 17
PROBLEM_STRICT_LINE_END equ 18
PROBLEM_STRICT_NAME     equ 19
PROBLEM_STRICT_UTF8     equ 20
PROBLEM_STRICT_MARK     equ 21

; Findings: the row is read all the same.
PROBLEM_WIDER           equ 22
PROBLEM_TINY            equ 23
PROBLEM_MIXED_MARKS     equ 24

EXCERPT_SIZE equ 72

; The start of some text.
struc excerpt
    .size: resq 1       ; of the whole text
    .text: resb EXCERPT_SIZE + 8
endstruc

; A bad row, kept for the message after its chunk is gone.
struc fault
    .problem: resq 1
    .line:    resq 1    ; set by whoever counts the lines
    .fields:  resq 1    ; for PROBLEM_FIELD_COUNT
    .slot:    resq 1    ; of the field at fault, or NO_SLOT
    .row:     resb excerpt_size
    .value:   resb excerpt_size
endstruc

extern bad_row_record   ; (fault*, problem, row*, slot or NO_SLOT)
extern bad_row_begin    ; (layout*, line) -> rdi = output_stderr, after "1brc: FILE:LINE: "
extern bad_row_excerpt  ; (output*, bytes, size): quoted, escaped and cut short
extern bad_row_describe ; (output*, fault*, layout*): "FILE:LINE: reason", without a line end
extern bad_row_report   ; (fault*, layout*): the message, and exit status 1

%endif
