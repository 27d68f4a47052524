; What can be wrong with a value or a row. row/bad_row.asm has the words for each.

%ifndef PROBLEM_INC
%define PROBLEM_INC

; --skip-bad skips these.
PROBLEM_MISSING         equ 1
PROBLEM_NOT_A_NUMBER    equ 2
PROBLEM_TOO_LARGE       equ 3
PROBLEM_AMBIGUOUS_COMMA equ 4
PROBLEM_AMBIGUOUS_POINT equ 5
PROBLEM_FIELD_COUNT     equ 6
PROBLEM_MISFIT          equ 7     ; in the words of format.misfit
PROBLEM_AFTER_QUOTE     equ 8
PROBLEM_BACKSLASH       equ 9
PROBLEM_NOT_A_TIME      equ 10
PROBLEM_SHORT_UNIX      equ 11
PROBLEM_LAST_SKIPPABLE  equ PROBLEM_SHORT_UNIX

; These cast doubt on other rows too.
PROBLEM_EITHER_ORDER    equ 12
PROBLEM_OTHER_ORDER     equ 13

; After these, nobody can tell where the next row starts.
PROBLEM_TOO_LONG        equ 14
PROBLEM_OPEN_QUOTE      equ 15
PROBLEM_BREAK_IN_RANGE  equ 16
PROBLEM_STRAY_QUOTE     equ 17

; In the first row.
PROBLEM_DELIMITERS      equ 18
PROBLEM_ONE_COLUMN      equ 19

; Under --strict.
PROBLEM_STRICT_SHAPE    equ 20
PROBLEM_STRICT_LINE_END equ 21
PROBLEM_STRICT_NAME     equ 22
PROBLEM_STRICT_UTF8     equ 23
PROBLEM_STRICT_MARK     equ 24

; Findings: the row is read all the same.
PROBLEM_WIDER           equ 25
PROBLEM_TINY            equ 26
PROBLEM_MIXED_MARKS     equ 27

%endif
