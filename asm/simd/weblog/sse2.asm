; Splitting a web log's lines with SSE2. A mask is put together from two vectors, or four.

%include "include/macros.inc"
%include "simd/weblog/kernel.inc"

VECTOR equ 16

%assign next_vector 4

%macro repeat_byte 2
    alias   %1, xmm%[next_vector]
    mov     eax, %2 * 0x01010101
    movd    xmm%[next_vector], eax
    pshufd  xmm%[next_vector], xmm%[next_vector], 0
    %assign next_vector next_vector + 1
%endmacro

; gather MASK, WIDTH, ADDRESS, MARKER, ARGUMENT: load each vector into xmm0, where a marker
; sets the bytes that count. It is given the argument, and the vector's offset.
%macro gather 5
    %assign %%offset 0
    %rep %2 / VECTOR
        movdqu  xmm0, [%3 + %%offset]
        %4      %5, %%offset
        %if %%offset == 0
            pmovmskb dword_of_%[%1], xmm0
        %else
            pmovmskb eax, xmm0
            shl     rax, %%offset
            or      %1, rax
        %endif
        %assign %%offset %%offset + VECTOR
    %endrep
%endmacro

%macro mark_equal 2
    pcmpeqb xmm0, %1
%endmacro

; A byte fits if it is unchanged when clamped to its bounds.
%macro mark_fitting 2
    movdqu  xmm1, [%1 + pattern.lowest + %2]
    movdqu  xmm2, [%1 + pattern.highest + %2]
    pmaxub  xmm1, xmm0
    pminub  xmm1, xmm2
    pcmpeqb xmm0, xmm1
%endmacro

%macro mark_ends 2
    movdqa  xmm1, xmm0
    movdqa  xmm2, xmm0
    pcmpeqb xmm0, all_lf
    pcmpeqb xmm1, all_cr
    pcmpeqb xmm2, all_nul
    por     xmm0, xmm1
    por     xmm0, xmm2
%endmacro

%macro mask_of 4
    gather  %1, %2, %3, mark_equal, %4
%endmacro

%macro mask_fitting 4
    gather  %1, %2, %3, mark_fitting, %4
%endmacro

%macro lowest_bit 1
    mov     eax, WEBLOG_WINDOW
    bsf     %1, %1
    cmovz   %1, rax
%endmacro

; The first entry is stored in any case, and counts if the mask had a bit.
%macro list_ends 0
    gather  rcx, WEBLOG_WINDOW, start, mark_ends, 0
%%next_bit:
    tzcnt   rax, rcx
    add     rax, start
    mov     [entry], rax
    lea     rdx, [entry + 8]
    mov     rax, rcx
    sub     rax, 1
    cmovnc  entry, rdx
    and     rcx, rax
    jnz     %%next_bit
%endmacro

; weblog_split_sse2: split some lines.
;   in:    as weblog.inc says
proc weblog_split_sse2
    repeat_byte all_lf, LF
    repeat_byte all_cr, CR
    repeat_byte all_nul, 0
    weblog_kernel
    ret

    weblog_rare
endproc
