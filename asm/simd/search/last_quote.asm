; Searching backwards for a quote, on each tier. Most files have none, and then
; the search is a whole pass over them. So it takes several cache lines at a time,
; and asks only whether they hold a quote before it asks where.

%include "include/macros.inc"
%include "simd/search.inc"

; How far ahead of itself the search asks for memory.
PREFETCH_DISTANCE equ 2 * KIB
RUN equ 4 * CACHE_LINE

; previous_line: step rax back by a cache line's size.
%macro previous_line 0
    sub     rax, CACHE_LINE
    prefetchnta [rax - PREFETCH_DISTANCE]
%endmacro

; pass_runs COMPARE: step rax back over whole runs of RUN bytes that have no quote. COMPARE
; clears ZF if the run before rax has one.
%macro pass_runs 1
    lea     rcx, [rdi + RUN]
    jmp     %%check
%%next_run:
    %assign %%at 0
    %rep    RUN / CACHE_LINE
        prefetchnta [rax - PREFETCH_DISTANCE - %%at]
        %assign %%at %%at + CACHE_LINE
    %endrep
    %1
    jnz     %%done
    sub     rax, RUN
%%check:
    cmp     rax, rcx
    jae     %%next_run
%%done:
%endmacro

%macro compare_avx2 0
    vpcmpeqb ymm0, wanted, [rax - 32]
    %assign %%at 64
    %rep    RUN / 32 - 1
        vpcmpeqb ymm1, wanted, [rax - %%at]
        vpor    ymm0, ymm0, ymm1
        %assign %%at %%at + 32
    %endrep
    vptest  ymm0, ymm0
%endmacro

; The least difference from a quote is 0 where there is one.
%macro compare_avx512 0
    vpxord  zmm17, wanted, [rax - 64]
    %assign %%at 128
    %rep    RUN / 64 - 1
        vpxord  zmm18, wanted, [rax - %%at]
        vpminub zmm17, zmm17, zmm18
        %assign %%at %%at + 64
    %endrep
    vptestnmb k1, zmm17, zmm17
    kortestq k1, k1
%endmacro

; last_match: with rcx = the mask of the quotes at rax, rax = the last of them, or 0
; if that lies before the span.
%macro last_match 0
    bsr     rcx, rcx
    add     rax, rcx
    xor     ecx, ecx
    cmp     rax, rdi
    cmovb   rax, rcx
%endmacro

; search_last_quote_sse2: find the last double quote.
;   in:    rdi = start, rsi = end
;   out:   rax = its address, or 0
;   reads: SEARCH_PADDING before the start
proc search_last_quote_sse2
    alias   wanted, xmm4

    mov     eax, QUOTE * 0x01010101
    movd    wanted, eax
    pshufd  wanted, wanted, 0
    mov     rax, rsi
.next_line:
    cmp     rax, rdi
    jbe     .none
    previous_line
%assign part 0
%rep 4
    movdqu  xmm%[part], [rax + part * 16]
    pcmpeqb xmm%[part], wanted
    %assign part part + 1
%endrep
    por     xmm0, xmm1
    por     xmm2, xmm3
    por     xmm0, xmm2
    pmovmskb ecx, xmm0
    test    ecx, ecx
    jz      .next_line

    add     rax, CACHE_LINE
.next_vector:
    sub     rax, 16
    movdqu  xmm0, [rax]
    pcmpeqb xmm0, wanted
    pmovmskb ecx, xmm0
    test    ecx, ecx
    jz      .next_vector
    last_match
    ret
.none:
    xor     eax, eax
    ret
endproc

; search_last_quote_avx2: the same with AVX2.
proc search_last_quote_avx2
    alias   wanted, ymm4

    mov     eax, QUOTE
    vmovd   wanted.x, eax
    vpbroadcastb wanted, wanted.x
    mov     rax, rsi
    pass_runs compare_avx2
.next_line:
    cmp     rax, rdi
    jbe     .none
    previous_line
    vpcmpeqb ymm0, wanted, [rax]
    vpcmpeqb ymm1, wanted, [rax + 32]
    vpor    ymm0, ymm0, ymm1
    vpmovmskb ecx, ymm0
    test    ecx, ecx
    jz      .next_line

    ; If the upper half has no quote, ecx is the lower half's mask.
    vptest  ymm1, ymm1
    jz      .found
    vpmovmskb ecx, ymm1
    add     rax, 32
.found:
    last_match
    vzeroupper
    ret
.none:
    xor     eax, eax
    vzeroupper
    ret
endproc

; search_last_quote_avx512: the same with AVX-512.
proc search_last_quote_avx512
    alias   wanted, zmm16

    mov     eax, QUOTE
    vpbroadcastb wanted, eax
    mov     rax, rsi
    pass_runs compare_avx512
.next_line:
    cmp     rax, rdi
    jbe     .none
    previous_line
    vpcmpeqb k1, wanted, [rax]
    kortestq k1, k1
    jz      .next_line
    kmovq   rcx, k1
    last_match
    ret
.none:
    xor     eax, eax
    ret
endproc
