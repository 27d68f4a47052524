; Patterns: how to read the times that are written like one which time_parse has read.

%ifndef TIME_PATTERN_INC
%define TIME_PATTERN_INC

%include "simd/times.inc"
%include "1brc/value/time.inc"

; The shape comes first, so a pattern* also serves as one.
struc time_pattern
    .shape:      resb time_shape_size
    .read:       resq 1     ; a routine like the kernels of simd/times.inc; 0 for one of those
    ; It leaves out the digits that are finer than microseconds.
    .fine_start: resq 1
    .fine_end:   resq 1
    .scale:      resq 1     ; of Unix time: the microseconds that the last digit before those counts
endstruc

extern time_pattern_make    ; (time_pattern*, moment*, its text, size) -> eax = 1, or 0 if it has none
extern time_pattern_fine    ; (time_pattern*, a text that fits) -> rax = the rest, as a wide value

%endif
