; Counting the bytes of a span that equal one value. All kernels have one contract:
;   in:    rdi = start, rsi = end, at any alignment, start <= end; dl = the value
;   out:   rax = count
;   reads: nothing outside the span

%ifndef COUNT_INC
%define COUNT_INC

; Some processors deliver more to one core when it asks for several runs of
; addresses at once. So each kernel cuts its span into equal parts, walks them
; side by side, and goes on with what is left over. A round is one cache line
; of each part. Four parts suit Zen 3, and two suit Zen 5, which has AVX-512.

; Parts a power of two apart would compete for the same cache sets, so long
; ones are shortened by an odd number of lines.
COUNT_LONG_PART equ 128
COUNT_STAGGER   equ 17

; count_rounds REGISTER, PARTS: turn a size into the rounds of the next pass over it,
; and set ZF if there are none. Clobbers rcx.
%macro count_rounds 2
    shr     %1, __?ilog2e?__(%2 * CACHE_LINE)
    lea     rcx, [%1 - COUNT_STAGGER]
    cmp     %1, COUNT_LONG_PART
    cmovae  %1, rcx
    test    %1, %1
%endmacro

extern count_bytes_sse2, count_bytes_avx2, count_bytes_avx512

%endif
