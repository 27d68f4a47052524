; Searches for line ends, delimiters and quotes, in SSE2 alone: most end within
; a vector or two. A search ignores the edge of its span until it has a match, and
; then compares the two.

%include "include/macros.inc"
%include "simd/search.inc"

VECTOR equ 16

section .rodata
align VECTOR, db 0
all_lf:     times VECTOR db LF
all_cr:     times VECTOR db CR
all_quotes: times VECTOR db '"'

; mark_line_ends ADDRESS: xmm0 = the bytes there that are CR or LF. Clobbers xmm1.
%macro mark_line_ends 1
    movdqu  xmm0, [%1]
    movdqa  xmm1, xmm0
    pcmpeqb xmm0, [all_lf]
    pcmpeqb xmm1, [all_cr]
    por     xmm0, xmm1
%endmacro

; mark_stops ADDRESS: likewise, with the needles at rdx. Clobbers xmm1 to xmm3.
%macro mark_stops 1
    mark_line_ends %1
    movdqu  xmm1, [%1]
    movdqu  xmm2, [rdx + needles.first]
    movdqu  xmm3, [rdx + needles.second]
    pcmpeqb xmm2, xmm1
    pcmpeqb xmm3, xmm1
    por     xmm2, xmm3
    por     xmm0, xmm2
%endmacro

; mark_quotes ADDRESS: xmm0 = the bytes there that are quotes.
%macro mark_quotes 1
    movdqu  xmm0, [%1]
    pcmpeqb xmm0, [all_quotes]
%endmacro

; search_forward MARK: the body of a search for the first byte that MARK marks.
%macro search_forward 1
    mov     rax, rdi
.next_vector:
    %1      rax
    pmovmskb ecx, xmm0
    test    ecx, ecx
    jz      .advance
    tzcnt   ecx, ecx
    add     rax, rcx
    cmp     rax, rsi
    cmova   rax, rsi
    ret
.advance:
    add     rax, VECTOR
    cmp     rax, rsi
    jb      .next_vector
    mov     rax, rsi
%endmacro

; search_stop: find the first line end or needle.
;   in:    rdi = start, rsi = end, rdx = needles*
;   out:   rax = its address, or end
;   reads: a vector past the end
proc search_stop
    search_forward mark_stops
    ret
endproc

; search_line_end: find the first CR or LF.
;   in:    rdi = start, rsi = end
;   out:   rax = its address, or end
;   reads: a vector past the end
proc search_line_end
    search_forward mark_line_ends
    ret
endproc

; search_quote: find the first double quote.
;   in:    rdi = start, rsi = end
;   out:   rax = its address, or end
;   reads: a vector past the end
proc search_quote
    search_forward mark_quotes
    ret
endproc

; search_last_line: find where the last line of a span starts.
;   in:    rdi = start, rsi = end
;   out:   rax = the address after the last CR or LF, or 0 if there is neither
;   reads: a vector before the start
proc search_last_line
    mov     rax, rsi
.previous_vector:
    cmp     rax, rdi
    jbe     .none
    sub     rax, VECTOR
    mark_line_ends rax
    pmovmskb ecx, xmm0
    bsr     ecx, ecx
    jz      .previous_vector
    lea     rax, [rax + rcx + 1]
    cmp     rax, rdi
    jbe     .none
    ret
.none:
    xor     eax, eax
    ret
endproc
