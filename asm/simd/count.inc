; Counting the bytes of a span that equal one value. All kernels have one contract:
;   in:    rdi = start, rsi = end, at any alignment, start <= end; dl = the value
;   out:   rax = count
;   reads: nothing outside the span

%ifndef COUNT_INC
%define COUNT_INC

; Memory delivers more to one core when it is asked for several runs of
; addresses at once. So each kernel cuts its span into this many equal parts,
; walks them side by side, and then counts what is left over.
COUNT_STREAMS equ 4

extern count_bytes_sse2, count_bytes_avx2, count_bytes_avx512

%endif
