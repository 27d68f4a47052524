; Splitting the ordinary lines of a web log. All kernels have one contract:
;   in:    rdi = the start of a line; rsi = an end above it; rdx = weblog*, with its settings
;   out:   rax = how many lines were ordinary; rdx = the start of the first line not taken
;   reads: up to WEBLOG_PADDING bytes on both sides
;
; A kernel takes the lines whose ends are among the first WEBLOG_LINES of the CRs and LFs before
; the end, but none from a NUL on. It lists the ordinary ones in .lists, and the others in .odd.
;
;   10.0.0.1 - ann [31/Jan/2026:23:59:59 +0100] "GET /a?b HTTP/1.1" 200 512 "-" "curl/8" 0.2
;   |--- front --||----------- stamp -----------||--- request ---||outcome||----- tail -----|
;
; In an ordinary line:
;   - the first byte is ASCII, above the space, and not .comment;
;   - the first [ is among the first 64 bytes, after at least three spaces, and fits .stamp;
;   - the next quote follows no backslash;
;   - then come a space, three digits, a space, a - or up to 26 digits, and a space or the end.
;
; That proves the line to be a row, so the other parts are looked at only if .wants has them:
;   - the front must have no comma, and three words between single spaces; or four, if the
;     third is - and the second is not;
;   - the request must start with a letter, and have three words; the first and the last
;     must be shorter than 32 bytes;
;   - the tail may be anything.

%ifndef WEBLOG_INC
%define WEBLOG_INC

%include "simd/texts.inc"

WEBLOG_LINES   equ 64
WEBLOG_WINDOW  equ 64
WEBLOG_PADDING equ 3 * WEBLOG_WINDOW

; The columns, by their positions.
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
LOG_BYTES    equ 10     ; a - is listed as a 0, which has WEBLOG_PADDING * 2 on both sides
LOG_REFERER  equ 11
LOG_AGENT    equ 12
LOG_COLUMNS  equ 13

; The other lists.
LIST_VHOST   equ 13     ; the first of four words in the front; else empty
LIST_LINE    equ 14     ; only the starts
LIST_TAIL    equ 15
LIST_FURTHER equ 16     ; what follows the agent
WEBLOG_LISTS equ 17

; The bits of weblog.wants. The line, the status and the bytes are always listed.
WANTS_FRONT   equ 1
WANTS_STAMP   equ 2
WANTS_REQUEST equ 4
; The tail. If it starts with two quoted fields, each after one space and closed by the next
; quote, which follows no backslash, those are listed too. If not, LIST_FURTHER starts at 0.
WANTS_TAIL    equ 8

; A text fits a pattern if each of its bytes lies between these two.
struc pattern
    .lowest:  resb WEBLOG_WINDOW
    .highest: resb WEBLOG_WINDOW
endstruc

; The stamps that are known to be right. No CR, LF or NUL fits within .length.
struc stamp
    .pattern:   resb pattern_size
    .length:    resq 1      ; from the space before the [ up to and with the quote
    .time_size: resq 1
    .zone:      resq 1      ; its offset
    .zone_size: resq 1
    .is_usual:  resq 1      ; then the month must be in weblog_months, and the sign no comma
endstruc
STAMP_TIME equ 2

; The usual stamp: ␣[31/Jan/2026:23:59:59 +0100] "
USUAL_MONTH     equ STAMP_TIME + 3
USUAL_TIME_SIZE equ 20
USUAL_ZONE      equ STAMP_TIME + USUAL_TIME_SIZE + 1
USUAL_ZONE_SIZE equ 5
USUAL_SIZE      equ 31

struc month
    .name:   resd 1         ; with a slash; 0 in a free place
    .digits: resd 1
endstruc
MONTH_BITS   equ 4
MONTH_FACTOR equ 3067       ; the least that gives each month a place of its own

; month_place PLACE, NAME: where in weblog_months a name would be. Both are 32-bit registers.
%macro month_place 2
    imul    %1, %2, MONTH_FACTOR
    shr     %1, 32 - MONTH_BITS
%endmacro

struc weblog
    ; The settings.
    .stamp:     resb stamp_size
    .wants:     resd 1
    .comment:   resd 1      ; a byte, or 0
    ; The results.
    .odd_count: resq 1
    .odd:       resq WEBLOG_LINES
    .lists:     resb WEBLOG_LISTS * text_list_size
    ; The kernel's own.
    .ends:      resq WEBLOG_LINES + WEBLOG_WINDOW
endstruc

extern weblog_usual_stamp, weblog_months
extern weblog_split_sse2, weblog_split_avx2, weblog_split_avx512

%endif
