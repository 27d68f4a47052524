; The span of a block's times, found from their texts: the least and the greatest byte at each place.
;
;   texts      2026-01-31T10:03:58   2026-01-31T10:03:59   2026-01-31T10:04:00
;   least      2026-01-31T10:03:00
;   greatest   2026-01-31T10:04:59
;
; If those two are times, and differ only in the digits of the minute and after it, then all the
; texts are times, and lie between them.

%ifndef TIME_SPAN_INC
%define TIME_SPAN_INC

SPAN_BYTES equ 32

struc time_span
    .before:   resb 8                   ; a time's parser may look around it
    .least:    resb SPAN_BYTES
    .greatest: resb SPAN_BYTES
    .varying:  resq 1                   ; a bit for each place where they differ
endstruc

extern time_span_find   ; (time_span*, clock*) -> 1 if the texts differ only in digits, else 0
extern time_span_fits   ; (time_span*, the moment* of an end) -> 1 if those digits may differ

%endif
