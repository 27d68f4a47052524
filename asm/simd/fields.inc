; Indexing a block of rows: where their fields and lines end. All kernels have one contract:
;   in:    rdi = the start of a row, rsi = end, at most FIELDS_BLOCK further and not
;          before it; rdx = field_index*, with its delimiter and rules
;   out:   rax = entries in .line_ends, rdx = entries in .separators; what lies
;          behind them in each list is junk
;   reads: up to FIELDS_WINDOW - 1 bytes past the end
;
; A byte is inside if the quotes up to and with it are odd in number. A byte is
; text if it is not inside, nor a quote, delimiter, CR or LF. The index stops
; before the first byte that RFC 4180's plainest reading does not cover:
;   - a quote after text, or text after a quote;
;   - a CR or LF that is inside.
; Up to there, .line_ends lists the offset of each CR and LF, except an LF after
; a CR. .separators lists those and each delimiter that is not inside.

%ifndef FIELDS_INC
%define FIELDS_INC

FIELDS_BLOCK  equ 8 * KIB
FIELDS_WINDOW equ 64

; The bits of field_index.rules.
FIELDS_NO_QUOTES  equ 1     ; no byte is a quote
FIELDS_BACKSLASH  equ 2     ; the index also stops before a backslash that is inside
FIELDS_BLANK_RUNS equ 4     ; a tab is a delimiter too, and a delimiter is listed only
                            ; if it follows text or a quote

struc field_index
    .delimiter:  resd 1     ; any byte but a quote
    .rules:      resd 1
                 resw 3
    .before:     resw 1     ; not touched: the caller's, as entry -1 of the separators
    .separators: resw FIELDS_BLOCK + FIELDS_WINDOW
    .line_ends:  resw FIELDS_BLOCK + FIELDS_WINDOW
endstruc

extern fields_index_sse2, fields_index_avx2, fields_index_avx512

%endif
