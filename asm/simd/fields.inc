; Indexing a block of CSV: where its fields and rows end. All kernels have one contract:
;   in:    rdi = the start of a row, rsi = end, at most FIELDS_BLOCK further and not
;          before it; dl = the delimiter, any byte but a quote; rcx = field_index*
;   out:   rax = entries in .line_ends, rdx = entries in .separators; what lies
;          behind them in each list is junk
;   reads: up to FIELDS_WINDOW - 1 bytes past the end; the AVX-512 kernel, none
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

struc field_index
    .separators: resw FIELDS_BLOCK + FIELDS_WINDOW
    .line_ends:  resw FIELDS_BLOCK + FIELDS_WINDOW
endstruc

extern fields_index_sse2, fields_index_avx2, fields_index_avx512

%endif
