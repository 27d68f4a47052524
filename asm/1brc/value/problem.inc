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
PROBLEM_WORD_COUNT      equ 8
PROBLEM_MISFIT          equ 9     ; in the words of format.misfit
PROBLEM_LOG_STATUS      equ 10
PROBLEM_AFTER_QUOTE     equ 11
PROBLEM_BACKSLASH       equ 12
PROBLEM_NOT_A_TIME      equ 13
PROBLEM_OTHER_KIND      equ 14
PROBLEM_UNLIKE          equ 15
PROBLEM_NO_DATE         equ 16
PROBLEM_SHORT_UNIX      equ 17
PROBLEM_LAST_SKIPPABLE  equ PROBLEM_SHORT_UNIX

; These cast doubt on other rows too.
PROBLEM_EITHER_ORDER    equ 18
PROBLEM_OTHER_ORDER     equ 19
PROBLEM_NO_ZONE         equ 20
PROBLEM_SOME_ZONES      equ 21
PROBLEM_NAMED_ZONE      equ 22
PROBLEM_OTHER_FIELDS    equ 23
PROBLEM_AMOUNT          equ 24

; The row may be no data. detect/refusal.asm has the advice.
PROBLEM_HEADER_AGAIN    equ 25
PROBLEM_MAYBE_HEADER    equ 26
PROBLEM_SECOND_HEADER   equ 27
PROBLEM_TOTAL           equ 28

; After these, nobody can tell where the next row starts.
PROBLEM_TOO_LONG        equ 29
PROBLEM_OPEN_QUOTE      equ 30
PROBLEM_BREAK_IN_RANGE  equ 31
PROBLEM_STRAY_QUOTE     equ 32

; In the first row.
PROBLEM_DELIMITERS      equ 33
PROBLEM_ONE_COLUMN      equ 34

; Under --strict.
PROBLEM_STRICT_SHAPE    equ 35
PROBLEM_STRICT_LINE_END equ 36
PROBLEM_STRICT_NAME     equ 37
PROBLEM_STRICT_UTF8     equ 38
PROBLEM_STRICT_MARK     equ 39

; Findings: the row is read all the same.
PROBLEM_REPEAT          equ 40
PROBLEM_TINY            equ 41
PROBLEM_MIXED_MARKS     equ 42

%endif
