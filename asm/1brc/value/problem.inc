; What can be wrong with a value or a row. row/bad_row.asm has the words for each.

%ifndef PROBLEM_INC
%define PROBLEM_INC

; --skip-bad skips these.
PROBLEM_MISSING         equ 1
PROBLEM_NOT_A_NUMBER    equ 2
PROBLEM_TOO_LARGE       equ 3
PROBLEM_AMBIGUOUS_COMMA equ 4
PROBLEM_AMBIGUOUS_POINT equ 5
PROBLEM_OTHER_UNIT      equ 6
PROBLEM_FIELD_COUNT     equ 7
PROBLEM_MISFIT          equ 8     ; in the words of format.misfit
PROBLEM_AFTER_QUOTE     equ 9
PROBLEM_BACKSLASH       equ 10
PROBLEM_NOT_A_TIME      equ 11
PROBLEM_SHORT_UNIX      equ 12
PROBLEM_LAST_SKIPPABLE  equ PROBLEM_SHORT_UNIX

; These cast doubt on other rows too.
PROBLEM_EITHER_ORDER    equ 13
PROBLEM_OTHER_ORDER     equ 14

; After these, nobody can tell where the next row starts.
PROBLEM_TOO_LONG        equ 15
PROBLEM_OPEN_QUOTE      equ 16
PROBLEM_BREAK_IN_RANGE  equ 17
PROBLEM_STRAY_QUOTE     equ 18

; In the first row.
PROBLEM_DELIMITERS      equ 19
PROBLEM_ONE_COLUMN      equ 20

; Under --strict.
PROBLEM_STRICT_SHAPE    equ 21
PROBLEM_STRICT_LINE_END equ 22
PROBLEM_STRICT_NAME     equ 23
PROBLEM_STRICT_UTF8     equ 24
PROBLEM_STRICT_MARK     equ 25

; Findings: the row is read all the same.
PROBLEM_WIDER           equ 26
PROBLEM_TINY            equ 27
PROBLEM_MIXED_MARKS     equ 28

%endif
