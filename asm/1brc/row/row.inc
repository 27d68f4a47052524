; Rows and fields, by the rules of a file's layout. The text is padded, and
; `limit` is where it ends.

%ifndef ROW_INC
%define ROW_INC

%include "1brc/plan/plan.inc"

CRLF equ CR | LF << 8

UTF8_MARK      equ 0xbfbbef     ; the byte-order mark
UTF8_MARK_SIZE equ 3

struc field
    .start: resq 1  ; of its text, without the quotes or blanks around it
    .end:   resq 1
    .flags: resq 1  ; FIELD bits, which the format defines
endstruc

FIELD_REWRITE     equ 15    ; with one of these bits, format.rewrite gives the real text

; One of those bits. The real text is a time without its offset from UTC. format.rewrite puts
; that after the text's end, like +0100, or a name or nothing, filled up with spaces.
FIELD_HIDES_OFFSET equ 4
HIDDEN_OFFSET_SIZE equ 5

REWRITE_PADDING equ 64

ROW_REPEAT equ 1            ; it is the header again, and so has width 0

struc row
    .start:     resq 1  ; after any byte-order mark
    .end:       resq 1  ; at its line end, or the limit
    .next:      resq 1
    .line_ends: resq 1  ; from .start to .next
    .fields:    resq 1
    .width:     resq 1  ; .fields, less the empty ones at the end; 0 for a blank row or a comment
    .flags:     resq 1  ; ROW bits, which format.split only sets
    .picks:     resb MAX_PICKS * field_size ; empty where the row has no such column
endstruc

extern captures_split   ; as format.split, for a preview or a message: with the groups of -e
extern row_pass_marks   ; (start, limit) -> rdi = after any byte-order marks
extern row_is_comment   ; (start, limit, layout*) -> 1 or 0
extern row_match_sep    ; (start, end of a line) -> the delimiter, if it is Excel's sep=CHAR; else 0
extern row_next_line    ; (a line end or limit, limit) -> where the next line starts
extern row_pass_nuls    ; (cursor, limit) -> the first byte that is no NUL, or the limit
extern row_find_log_line ; (start, limit, row*) -> rdi, rsi = its text, up to any NUL; eax = a PROBLEM or 0
extern row_end          ; (a row's line end or limit, limit, row*): set .end, .next and .line_ends

%endif
