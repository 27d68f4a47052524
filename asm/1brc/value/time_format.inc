; Formats of times, as in COL:%H. Each directive writes a fixed number of bytes, so a field has
; the same place in every text of a format.

%ifndef TIME_FORMAT_INC
%define TIME_FORMAT_INC

%include "1brc/value/time.inc"

FORMAT_ROOM equ 48                      ; the most that one may write

; The places of all fields in one word: PLACE_BITS for each directive of PLACED, the first lowest.
; They hold its offset from 1, or 0 if it is absent. The order is that of the calendar.
%define PLACED "YmbduaHMS"
%strlen PLACES PLACED
PLACE_BITS equ 6

struc time_format
    .text:   resq 1                     ; with any %F written out
    .size:   resq 1
    .places: resq 1
    .period: resq 1                     ; the seconds for which its text stays the same
    .kind:   resq 1                     ; the last TIME kind that has all its fields
endstruc

extern time_format_read     ; (time_format*, start, end, 4 * FORMAT_ROOM bytes) -> eax = 1, or 0 if it is none
extern time_format_write    ; (FORMAT_ROOM bytes, moment*, time_format*) -> the end of the text
extern time_format_rank     ; (text, size, places) -> a word that rises with the calendar

%endif
