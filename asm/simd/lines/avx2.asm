; Listing lines with AVX2. Entries are stored four at a time, whether the mask has bits for
; them or not, so that few branches depend on the lengths of lines.

%include "include/macros.inc"
%include "simd/lines/loop.inc"

VECTOR  equ 32
AT_ONCE equ 4

section .rodata
line_end_bytes: db LF, CR

%macro mask_of 3
    vpcmpeqb ymm0, %3, [%2]
    vpmovmskb dword_of_%[%1], ymm0
    vpcmpeqb ymm0, %3, [%2 + VECTOR]
    vpmovmskb eax, ymm0
    shl     rax, VECTOR
    or      %1, rax
%endmacro

%macro keep_least 1
    vpminub least, least, [%1]
    vpminub least, least, [%1 + VECTOR]
%endmacro

%macro test_least 0
    vpxor   xmm0, xmm0, xmm0
    vpcmpeqb ymm0, ymm0, least
    vptest  ymm0, ymm0
%endmacro

%macro record 0
    mov     rcx, list
    popcnt  rax, ends
    lea     list, [list + rax * 4]
%%next_bits:
    %assign %%at 0
    %rep    AT_ONCE
        tzcnt   rax, ends
        add     eax, offset.d
        mov     [rcx + %%at * 4], eax
        blsr    ends, ends
        %assign %%at %%at + 1
    %endrep
    lea     rcx, [rcx + AT_ONCE * 4]
    jnz     %%next_bits
%endmacro

; lines_list_avx2: list some lines.
;   in:    as lines.inc says
proc lines_list_avx2
    alias   all_lf, ymm1
    alias   all_cr, ymm2
    alias   least,  ymm3
    vpbroadcastb all_lf, [line_end_bytes]
    vpbroadcastb all_cr, [line_end_bytes + 1]
    vmovdqa least, all_lf
    lines_loop
    vzeroupper
    ret

    lines_rare
endproc
