; Searches for the bytes that shape text. Each may read SEARCH_PADDING bytes on
; either side of its span, and changes only rax, rcx and xmm0 to xmm5.

%ifndef SEARCH_INC
%define SEARCH_INC

SEARCH_PADDING equ 64

; Two bytes to look for, each repeated.
struc needles
    .first:  resb 16
    .second: resb 16
endstruc

extern search_stop      ; (start, end, needles*) -> the first CR, LF or needle, or end
extern search_line_end  ; (start, end) -> the first CR or LF, or end
extern search_last_line ; (start, end) -> the byte after the last CR or LF, or 0
extern search_quote     ; (start, end) -> the first quote, or end

; (start, end) -> the last quote, or 0. These may change any vector or mask register.
extern search_last_quote_sse2, search_last_quote_avx2, search_last_quote_avx512

%endif
