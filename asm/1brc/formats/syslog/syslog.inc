; The lines of a system log, as rsyslog and journalctl write them:
;
;   Jan  1 23:59:59 gate sshd[7]: Failed password
;   2026-01-01T23:59:59.250+01:00 gate kernel: usb 1-1: new device
;   |---------- time -----------| host program |---- message ----|
;
; Either may follow a priority, as in <34>Jan  1. After <34>1 and a space come the parts of RFC 5424.

%ifndef SYSLOG_INC
%define SYSLOG_INC

%include "1brc/row/row.inc"

%define SYSLOG_COLUMN_NAMES "time|host|program|pid|message"
SYSLOG_COLUMNS equ 5

ISO_DATE_SIZE equ 11    ; 2026-01-31T

struc extent
    .start: resq 1
    .end:   resq 1
endstruc

; In the order of the columns. One that a line lacks is empty.
struc syslog_line
    .time:    resb extent_size
    .host:    resb extent_size
    .program: resb extent_size
    .pid:     resb extent_size
    .message: resb extent_size
endstruc

; put COLUMN, START, END: fill in a column of the syslog_line named `line`.
%macro put 3
    mov     [line + syslog_line.%1 + extent.start], %2
    mov     [line + syslog_line.%1 + extent.end], %3
%endmacro

extern syslog_cut       ; (start, end of a line, syslog_line*) -> 1, or 0 if it has no stamp and word
extern syslog_find_tag, syslog_recut    ; for that
extern syslog_is_aside  ; (start, end of such a line) -> 1 if it is no row, and no fault
extern syslog_recognises ; as format_row.recognises
extern syslog_confirm   ; as format.confirm

%endif
