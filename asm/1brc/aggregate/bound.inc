; Numbers that figures are compared with, exactly.

%ifndef BOUND_INC
%define BOUND_INC

%include "1brc/aggregate/ratio.inc"

BOUND_DIGITS   equ 60       ; so that the square fits RATIO_WORDS
BOUND_DECIMALS equ 100      ; or so many zeros before the point

; sign * magnitude / 10^decimals
struc bound
    .magnitude: resq RATIO_WORDS
    .square:    resq RATIO_WORDS    ; of that, for a figure that is a root
    .decimals:  resq 1
    .sign:      resq 1              ; -1, 0 or 1
    .narrow:    resq 1              ; the number as a narrow value,
    .is_narrow: resq 1              ; if this is 1
endstruc

extern bound_read       ; (bound*, zeroed; start, end) -> eax = 1 if the text is a number within those limits
extern bound_of_value   ; (bound*, zeroed; the low and high half of a wide value)
extern bound_compare    ; (entry*, figure*, bound*) -> eax = -1, 0 or 1, or BOUND_NO_VALUE

BOUND_NO_VALUE equ 2

%endif
