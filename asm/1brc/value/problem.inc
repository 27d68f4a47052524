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
PROBLEM_LAST_SKIPPABLE  equ PROBLEM_BACKSLASH

; After these, nobody can tell where the next row starts.
PROBLEM_TOO_LONG        equ 10
PROBLEM_OPEN_QUOTE      equ 11
PROBLEM_BREAK_IN_RANGE  equ 12
PROBLEM_STRAY_QUOTE     equ 13

; In the first row.
PROBLEM_DELIMITERS      equ 14
PROBLEM_ONE_COLUMN      equ 15

; Under --strict.
PROBLEM_STRICT_SHAPE    equ 16
PROBLEM_STRICT_LINE_END equ 17
PROBLEM_STRICT_NAME     equ 18
PROBLEM_STRICT_UTF8     equ 19
PROBLEM_STRICT_MARK     equ 20

; Findings: the row is read all the same.
PROBLEM_WIDER           equ 21
PROBLEM_TINY            equ 22
PROBLEM_MIXED_MARKS     equ 23

%endif
