; Sorting items by a 64-bit word.

%ifndef RADIX_INC
%define RADIX_INC

struc item
    .word:  resq 1
    .entry: resq 1
endstruc

; The most bits that one pass sorts by.
RADIX_BITS equ 11

; Every pass under way has a dword for each value of its digit, and their digits
; have 64 bits in all.
RADIX_COUNTERS_SIZE equ (64 / RADIX_BITS + 1) * (4 << RADIX_BITS)

extern radix_sort       ; (items*, their size in bytes, as much spare room, RADIX_COUNTERS_SIZE bytes)

%endif
