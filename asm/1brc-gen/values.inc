; The tables that turn 32 random bits and a station's mean into a value's text.

%ifndef VALUES_INC
%define VALUES_INC

%include "1brc-gen/stations.inc"

; An outcome is a distance from the mean, in tenths, plus ZERO_OUTCOME.
OUTCOME_BITS equ 11
OUTCOMES     equ 1 << OUTCOME_BITS
ZERO_OUTCOME equ OUTCOMES / 2

; One 32-bit column per outcome. The low OUTCOME_BITS of a draw pick the column.
; If the draw's other bits are below the column's, its own outcome is taken, and
; otherwise its alias, which is stored in its low OUTCOME_BITS.
extern value_columns

; One 64-bit entry for each outcome + mean + MAX_TENTHS: the text with its LF,
; and in the top byte that text's size.
TEXT_SIZE_SHIFT equ 56
extern value_texts

extern values_gaussian  ; (deviation in tenths)
extern values_uniform   ; (): all values alike, and -0.0; every mean must be 0

%endif
