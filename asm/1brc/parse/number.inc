; Decimal numbers, read exactly.

%ifndef PARSE_NUMBER_INC
%define PARSE_NUMBER_INC

WHOLE_DIGITS equ 19     ; the most before the point

extern number_powers   ; 10^0 to 10^19, as quadwords

; (start, end) -> ecx = a PROBLEM, or 0 and: rdx:rax = the value as stats.inc
; counts it; r8 = its decimals
extern number_parse
extern number_exponent, number_place  ; its second pass

%endif
