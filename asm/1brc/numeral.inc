; Decimal numbers, read exactly.

%ifndef NUMERAL_INC
%define NUMERAL_INC

WHOLE_DIGITS equ 19     ; the most before the point

extern numeral_powers   ; 10^0 to 10^19, as quadwords

; (start, end) -> ecx = a PROBLEM, or 0 and: rdx:rax = the value as stats.inc
; counts it; r8 = its decimals
extern numeral_parse
extern numeral_exponent, numeral_place  ; its second pass

%endif
