; Exact statistics of one key. A value is a signed 128-bit count of units of
; 10^-18, below 10^37 in magnitude, so 2^64 of them fit a 192-bit sum.

%ifndef STATS_INC
%define STATS_INC

STATS_DECIMALS equ 18

struc stats
    .min:   resq 2
    .max:   resq 2
    .sum:   resq 3
    .count: resq 1
endstruc

extern stats_clear      ; (stats*): no rows; min above and max below every value
extern stats_add        ; (stats*, low, high half of a value)
extern stats_merge      ; (into*, from*) -> 0, or -ERANGE if the count would overflow

%endif
