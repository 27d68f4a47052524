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
PROBLEM_OTHER_KIND      equ 12
PROBLEM_UNLIKE          equ 13
PROBLEM_SHORT_UNIX      equ 14
PROBLEM_LAST_SKIPPABLE  equ PROBLEM_SHORT_UNIX

; These cast doubt on other rows too.
PROBLEM_EITHER_ORDER    equ 15
PROBLEM_OTHER_ORDER     equ 16
PROBLEM_NO_ZONE         equ 17
PROBLEM_NAMED_ZONE      equ 18

; After these, nobody can tell where the next row starts.
PROBLEM_TOO_LONG        equ 19
PROBLEM_OPEN_QUOTE      equ 20
PROBLEM_BREAK_IN_RANGE  equ 21
PROBLEM_STRAY_QUOTE     equ 22

; In the first row.
PROBLEM_DELIMITERS      equ 23
PROBLEM_ONE_COLUMN      equ 24

; Under --strict.
PROBLEM_STRICT_SHAPE    equ 25
PROBLEM_STRICT_LINE_END equ 26
PROBLEM_STRICT_NAME     equ 27
PROBLEM_STRICT_UTF8     equ 28
PROBLEM_STRICT_MARK     equ 29

; Findings: the row is read all the same.
PROBLEM_WIDER           equ 30
PROBLEM_TINY            equ 31
PROBLEM_MIXED_MARKS     equ 32

%endif
