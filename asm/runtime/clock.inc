; Time, for progress reports and for measuring a source.

%ifndef CLOCK_INC
%define CLOCK_INC

NANOSECONDS_PER_SECOND equ 1_000_000_000

extern clock_now        ; () -> monotonic nanoseconds; 0 if the clock is refused

%endif
