; Making the interval of the values that pass a test.

%ifndef INTERVAL_INC
%define INTERVAL_INC

%include "1brc/plan/plan.inc"

; A wide value whose upper half is 2 to this power is beyond all that rows can have.
INTERVAL_BEYOND_BITS equ 60

extern interval_make    ; (interval*, outcomes, the addresses of the bound's first and last wide values)

%endif
