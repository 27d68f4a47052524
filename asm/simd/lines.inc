; Listing where lines start. All kernels have one contract:
;   in:    rdi = start, below rsi = end, less than 4 GiB apart; rdx = room for rcx + LINES_SPARE
;          doublewords; rcx = how many are wanted, from 1
;   out:   rax = how many were listed: all of the span's, or at least those wanted;
;          rdx = LINES bits, for the bytes that those lines may hold
;   reads: up to LINES_WINDOW bytes past the end
;
; An entry is the offset of the byte after a line end, which is LF, CRLF or a lone CR.
; A CR at the span's end counts as a lone one.
;
;   text      a b LF c CR LF d CR e
;   entries          3       6    8

%ifndef LINES_INC
%define LINES_INC

LINES_WINDOW equ 64
LINES_SPARE  equ LINES_WINDOW

LINES_CR  equ 1
LINES_NUL equ 2

extern lines_list_sse2, lines_list_avx2, lines_list_avx512

%endif
