; Listing lines with AVX-512. A window's mask compresses the vector 0, 1, ... 63, whose first
; 16 bytes then become entries.

%include "include/macros.inc"
%include "simd/lines/loop.inc"

AT_ONCE equ 16

section .rodata
align CACHE_LINE, db 0
counting:
%assign place 0
%rep LINES_WINDOW
    db      place
    %assign place place + 1
%endrep
line_end_bytes: db LF, CR

%macro mask_of 3
    vpcmpeqb k1, %3, [%2]
    kmovq   %1, k1
%endmacro

%macro keep_least 1
    vpminub least, least, [%1]
%endmacro

%macro test_least 0
    vptestnmb k1, least, least
    kortestq k1, k1
%endmacro

%macro record 0
    kmovq   k1, ends
    vmovdqa64 zmm0, places
    vpcompressb zmm0{k1}, zmm0
    vpbroadcastd zmm4, offset.d
    mov     rcx, list
    popcnt  rax, ends
    lea     list, [list + rax * 4]
%%next_entries:
    vpmovzxbd zmm5, xmm0
    vpaddd  zmm5, zmm5, zmm4
    vmovdqu32 [rcx], zmm5
    valignd zmm0, zmm0, zmm0, AT_ONCE / 4
    add     rcx, AT_ONCE * 4
    cmp     rcx, list
    jb      %%next_entries
%endmacro

; lines_list_avx512: list some lines.
;   in:    as lines.inc says
proc lines_list_avx512
    alias   all_lf, zmm1
    alias   all_cr, zmm2
    alias   places, zmm3
    alias   least,  zmm6
    vpbroadcastb all_lf, [line_end_bytes]
    vpbroadcastb all_cr, [line_end_bytes + 1]
    vmovdqa64 places, [counting]
    vmovdqa64 least, all_lf
    lines_loop
    vzeroupper
    ret

    lines_rare
endproc
