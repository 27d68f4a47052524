; What tests need to know of a text besides its value.

%ifndef NUMERAL_INC
%define NUMERAL_INC

; By a text's first byte beyond ASCII.
WORD_ASCII equ 0
WORD_UTF8  equ 1
WORD_OTHER equ 2

extern numeral_order        ; (a, its size, b, its size, notation*) -> eax = -1, 0 or 1, by exact value
extern numeral_is_padded    ; (the text of a number, its size) -> eax = 1 if it has a leading zero
extern numeral_may_mean     ; (text, size, a wide value) -> eax = 1 if some style reads it so
extern word_is_plain        ; (text, size) -> eax = 1 if the order of its bytes is all the order it has
extern word_encoding        ; (text, size) -> eax = a WORD

%endif
