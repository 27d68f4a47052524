; Values that are more than a plain number: $5, 7%, (33.52) and 1m30s.

%ifndef UNIT_INC
%define UNIT_INC

; A unit is the UTF-8 of its sign, in the low bytes of a quadword.
UNIT_NONE    equ 0
UNIT_PLAIN   equ 1      ; a number without a sign of its unit
UNIT_PERCENT equ '%'
UNIT_SECONDS equ 's'

; How a value's unit stands to its column's.
UNIT_FITS    equ 0
UNIT_DECIDES equ 1
UNIT_MISFITS equ 2

; (start, end, notation*) -> as number_parse_literal, and r9 = the unit
extern unit_parse
extern unit_strip       ; (start, end) -> rdi, rsi = the number within; r9 = the unit; r10 = a sign
extern unit_compare     ; (the column's unit, a value's) -> ecx = one of those three
extern duration_parse   ; (start, end) -> as number_parse_literal

%endif
