; Numbers in their plain spelling. number.asm adds what options allow.

%ifndef DIGITS_INC
%define DIGITS_INC

%include "1brc/aggregate/shape.inc"

GROUP_DIGITS equ 3    ; between thousands separators

; U+2212, which typeset tables have for a minus.
MINUS_SIGN      equ `\u2212`
MINUS_SIGN_SIZE equ 3

extern digits_parse     ; (start, end, 1 for --decimal-comma) -> as number_parse
extern thousands_parse  ; the same under --thousands
extern digits_sign_size ; (start, end) -> the bytes of the plus or minus there, or 0
extern digits_gather    ; see digits_gather.asm
extern digits_scale     ; the last step of digits_parse, for an exponent or many digits

%endif
