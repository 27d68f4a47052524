; Integers of several 64-bit words, the least significant first.
;
; Each routine takes rdi = the words and rsi = their count, at least 1, and
; keeps both. Results wrap around, so signed numbers are in two's complement.

%ifndef WORDS_INC
%define WORDS_INC

; The largest power of ten in a word.
WORD_DIGITS equ 19

extern words_powers     ; 10^0 to 10^WORD_DIGITS

extern words_extend     ; (.., source, its count): copy a signed number, lengthening or cutting it
extern words_add        ; (.., other)
extern words_subtract   ; (.., other)
extern words_compare    ; (.., other) -> eax = -1, 0 or 1, as signed numbers
extern words_negate     ; (..)
extern words_absolute   ; (..) -> rax = -1 if it was negative, else 0
extern words_multiply   ; (.., factor) -> rax = the word that did not fit
extern words_square     ; (.., source): the square of as many words, stored elsewhere
extern words_divide     ; (.., divisor) -> rax = the remainder; unsigned, and trims rsi
extern words_divide_long ; (.., divisor*, its count) -> rax = 0 if exact; likewise
extern words_trim       ; (..): lower rsi to drop leading zeros, but not below 1
extern words_scale      ; (.., exponent) -> rax = 0 if exact; times 10^exponent, unsigned, changing rsi
extern words_root       ; (..): the square root, rounded down; unsigned

; The most words that words_root takes, and words_divide_long.
ROOT_WORDS    equ 20
DIVISOR_WORDS equ 8

%endif
