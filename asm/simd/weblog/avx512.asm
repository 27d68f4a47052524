; Splitting a web log's lines with AVX-512. Each compare gives a whole mask.

%include "include/macros.inc"
%include "simd/weblog/wide.inc"

%assign next_vector 2

%macro repeat_byte 2
    alias   %1, zmm%[next_vector]
    mov     eax, %2
    vpbroadcastb zmm%[next_vector], eax
    %assign next_vector next_vector + 1
%endmacro

; choose_width WIDTH: make sized() name a vector of so many bytes, by its number.
%macro choose_width 1
    %if %1 == WEBLOG_WINDOW
        %define sized(number) zmm %+ number
    %else
        %define sized(number) ymm %+ number
    %endif
%endmacro

%macro mask_of 4
    choose_width %2
    vpcmpeqb k1, sized(number_of_%[%4]), [%3]
    kmovq   %1, k1
%endmacro

%macro mask_fitting 4
    choose_width %2
    vmovdqu8 sized(0), [%3]
    vpcmpnltub k1, sized(0), [%4 + pattern.lowest]
    vpcmpleub k1{k1}, sized(0), [%4 + pattern.highest]
    kmovq   %1, k1
%endmacro

%macro mask_of_ends 1
    vmovdqu8 zmm1, [start]
    vpshufb zmm0, all_ends, zmm1
    vpcmpeqb k1, zmm0, zmm1
    kmovq   %1, k1
%endmacro

; weblog_split_avx512: split some lines.
;   in:    as weblog.inc says
proc weblog_split_avx512
    alias   all_ends, zmm15
    vbroadcasti32x4 all_ends, [ends_by_low_half]
    weblog_kernel
    vzeroupper
    ret

    weblog_rare
    list_many_ends
endproc
