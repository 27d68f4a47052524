; The access logs of web servers: the Common and Combined Log Formats.

%ifndef LOG_INC
%define LOG_INC

%include "1brc/row/row.inc"

%define LOG_COLUMN_NAMES \
    "host|ident|user|time|zone|method|path|query|protocol|status|bytes|referer|agent"

; Positions. Every row has the columns before LOG_REFERER, and may have any number more.
LOG_HOST     equ 0
LOG_IDENT    equ 1
LOG_USER     equ 2
LOG_TIME     equ 3
LOG_ZONE     equ 4
LOG_METHOD   equ 5
LOG_PATH     equ 6
LOG_QUERY    equ 7
LOG_PROTOCOL equ 8
LOG_STATUS   equ 9
LOG_BYTES    equ 10
LOG_REFERER  equ 11
LOG_COLUMNS  equ 13     ; that have names

; The flags of a field, which are among FIELD_REWRITE.
FIELD_TIME equ FIELD_HIDES_OFFSET ; 31/Jan/2026:23:59:59
FIELD_ZERO equ 8        ; a - for no bytes

; The stamp runs from the blank after the user to the request's opening quote:
;   ␣[31/Jan/2026:23:59:59 +0100] "
STAMP_TIME      equ 2
STAMP_TIME_SIZE equ 20
STAMP_ZONE      equ STAMP_TIME + STAMP_TIME_SIZE + 1
STAMP_ZONE_SIZE equ 5
STAMP_SIZE      equ 31

extern log_recognise        ; (start, end of a line) -> 1 if it has a log's form, else 0
extern log_advise           ; as format.advise, for the formats that a log may be mistaken for
extern log_split_row        ; as format.split
extern log_fill             ; as format.fill
extern log_split_request    ; (start, end, a field for each position): fill LOG_METHOD to LOG_PROTOCOL
extern log_is_stamp         ; (STAMP_SIZE bytes) -> 1 or 0
extern log_write_time       ; (a stamp's time, destination) -> the size of 2026-01-31T23:59:59

%endif
