; Exact decimal text of a key's figures.

%ifndef DECIMAL_INC
%define DECIMAL_INC

%include "1brc/plan/plan.inc"
%include "1brc/table/summary.inc"

; A sign, 39 digits, a point, the decimals, and what a 16-byte store may spill.
DECIMAL_ROOM equ 1 + 39 + 1 + MEAN_MAX_DECIMALS + 16

; One, in the units of stats.inc.
DECIMAL_ONE equ 1_000_000_000_000_000_000

extern decimal_write    ; (room, low, middle, high word of a sum, divisor, decimals) -> the text's end

%endif
