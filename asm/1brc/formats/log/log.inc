; The access logs of web servers: the Common and Combined Log Formats, and their near kin.
; simd/weblog.inc names a line's parts, and the columns' positions.
;
;   split.asm   the general splitter, with front.asm, stamp.asm and tail.asm
;   referer.asm where a file has its referer, by lead.asm
;   fill.asm    the fast way, by the kernel and cells.asm

%ifndef LOG_INC
%define LOG_INC

%include "simd/weblog.inc"
%include "1brc/plan/term.inc"
%include "1brc/row/row.inc"

%define LOG_COLUMN_NAMES \
    "host|ident|user|time|zone|method|path|query|protocol|status|bytes|referer|agent|vhost"

; So many unquoted fields may stand before the referer, and so many quoted ones.
MOST_BEFORE_REFERER equ 16
NO_PAIR             equ -1  ; in place of such a count

; The virtual host has no number, so that it shifts no other column.
LOG_VHOST equ UNNUMBERED - 1

; In 31/Jan/2026:23:59:59, where the last 8 bytes start; and the size of 2026-01-31T23:59:59.
USUAL_CLOCK   equ USUAL_TIME_SIZE - 8
ISO_TIME_SIZE equ 19

; The flags of a field, which are among FIELD_REWRITE.
FIELD_TIME equ FIELD_HIDES_OFFSET
FIELD_ZERO equ 8        ; a - for no bytes

; The fields of a line up to its tail.
struc log_line
    .columns: resb LOG_REFERER * field_size
    .vhost:   resb field_size
    .stamp:   resq 1    ; the space before the [
    .request: resq 1
    .tail:    resq 1
endstruc
%define COLUMN(position) (log_line.columns + (position) * field_size)

; set_field ADDRESS, START, END
%macro set_field 3
    mov     [%1 + field.start], %2
    mov     [%1 + field.end], %3
%endmacro

; is_quoted FIELD: set the zero flag if a field was. Any other follows a space. Clobbers rcx.
%macro is_quoted 1
    mov     rcx, [%1 + field.start]
    cmp     byte [rcx - 1], QUOTE
%endmacro

extern log_recognise    ; (start, end of a line) -> 1 if it shows that its file is a log, else 0
extern log_advise       ; as format.advise, for the formats that a log may be mistaken for
extern log_split_row    ; as format.split
extern log_find_referer ; (lookahead*) -> the unquoted fields before it; rdx = the quoted ones
extern log_fill         ; as format.fill
extern log_append       ; (worker*, weblog*, count): add the ordinary lines of a batch to the block

; Each of these takes the start and the end of some text first.
extern log_find_stamp   ; (log_line*) -> 1 or 0: fill in the time, the zone, .stamp and .request
extern log_learn_stamp  ; (stamp*): describe the stamps that are like this line's
extern log_write_time   ; (destination) -> its size
extern log_split_front  ; (log_line*) -> 1 or 0: fill in the columns before the time
extern log_close_quote  ; () -> the quote that ends a field
extern log_next_word    ; (field*) -> the cursor after it, or 0
extern tail_next_field  ; the same, for a field that may be a list
extern log_split_line   ; (log_line*) -> a PROBLEM or 0
extern log_tail_lead    ; () -> the fields of this tail before two quoted ones, or NO_PAIR
extern log_hide_named   ; (field*, layout*): keep -1 and the like off a moved referer or agent
extern log_lead_differs ; (layout*) -> 1 if this tail has its referer elsewhere than the file
extern log_tail_field   ; (field*, the position wanted, that of the first field here)

extern log_spaces       ; needles*

%endif
