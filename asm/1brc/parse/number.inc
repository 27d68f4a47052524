; Decimal numbers, read exactly.

%ifndef PARSE_NUMBER_INC
%define PARSE_NUMBER_INC

WHOLE_DIGITS equ 19     ; the most before the point

extern number_powers   ; 10^0 to 10^19, as quadwords

; Beside a value's decimals, number_parse tells what may be worth a message.
NUMBER_DECIMALS equ 0x1f
NUMBER_COMMA    equ 0x20    ; a decimal comma, without --decimal-comma
NUMBER_GROUPED  equ 0x40    ; like 2.155, whose point might mark thousands
NUMBER_TINY     equ 0x80    ; not zero, but rounded to it

; (start, end, layout*) -> ecx = a PROBLEM, or 0 and: rdx:rax = the value in units of
; 10^-18; r8 = its decimals and NUMBER bits
extern number_parse
extern number_parse_literal ; the same, but no text is a missing value
extern number_is_missing    ; (start, end, layout*) -> 1 or 0
extern number_learn_missing ; (layout*): for layout_begin

%endif
