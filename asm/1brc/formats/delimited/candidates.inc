; The bytes that are recognised as delimiters. A set of them has a bit for each.
;
; A *soft* comma stands before a space or between two digits. Text and numbers are full
; of those, so one that is left in a field does not count against a reading.

%ifndef CANDIDATES_INC
%define CANDIDATES_INC

CANDIDATE_COUNT equ 4
ALL_CANDIDATES  equ (1 << CANDIDATE_COUNT) - 1
COMMA_BIT       equ 1 << 0
SEEN_SOFT_COMMA equ 1 << CANDIDATE_COUNT

extern candidates_bytes     ; a doubleword each
extern candidates_scan      ; (start, end) -> the set that a text holds
extern candidates_try       ; (lookahead*, index, a row's start) -> a PROBLEM or 0: split that row
extern candidates_next_row  ; (lookahead*, a row's start) -> the next line outside its quotes, or 0
extern candidates_shortlist ; (lookahead*) -> the set of those that split that row

%endif
