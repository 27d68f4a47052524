; Listing lines with SSE2. A mask is put together from four vectors.

%include "include/macros.inc"
%include "simd/lines/loop.inc"

VECTOR equ 16

%macro mask_of 3
    xor     dword_of_%[%1], dword_of_%[%1]
    %assign %%at 0
    %rep    LINES_WINDOW / VECTOR
        movdqu  xmm0, [%2 + %%at]
        pcmpeqb xmm0, %3
        pmovmskb eax, xmm0
        shl     rax, %%at
        or      %1, rax
        %assign %%at %%at + VECTOR
    %endrep
%endmacro

%macro keep_least 1
    %assign %%at 0
    %rep    LINES_WINDOW / VECTOR
        movdqu  xmm0, [%1 + %%at]
        pminub  least, xmm0
        %assign %%at %%at + VECTOR
    %endrep
%endmacro

%macro test_least 0
    pxor    xmm0, xmm0
    pcmpeqb xmm0, least
    pmovmskb eax, xmm0
    test    eax, eax
%endmacro

%macro record 0
    test    ends, ends
    jz      %%done
%%next_bit:
    bsf     rax, ends
    add     eax, offset.d
    mov     [list], eax
    add     list, 4
    lea     rax, [ends - 1]
    and     ends, rax
    jnz     %%next_bit
%%done:
%endmacro

; lines_list_sse2: list some lines.
;   in:    as lines.inc says
proc lines_list_sse2
    alias   all_lf, xmm1
    alias   all_cr, xmm2
    alias   least,  xmm3
    mov     eax, LF * 0x01010101
    movd    all_lf, eax
    pshufd  all_lf, all_lf, 0
    mov     eax, CR * 0x01010101
    movd    all_cr, eax
    pshufd  all_cr, all_cr, 0
    movdqa  least, all_lf
    lines_loop
    ret

    lines_rare
endproc
