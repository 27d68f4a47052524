; Splitting a web log's lines with AVX2. A mask comes from one vector, or two.

%include "include/macros.inc"
%include "simd/weblog/wide.inc"

VECTOR equ 32

%assign next_vector 2

%macro repeat_byte 2
    alias   %1, ymm%[next_vector]
    mov     eax, %2
    vmovd   xmm0, eax
    vpbroadcastb ymm%[next_vector], xmm0
    %assign next_vector next_vector + 1
%endmacro

; gather MASK, WIDTH, ADDRESS, MARKER, ARGUMENT: for each vector, a marker sets the bytes of
; ymm0 that count. It is given the vector's address, the argument, and the vector's offset.
%macro gather 5
    %4      %3, %5, 0
    vpmovmskb dword_of_%[%1], ymm0
    %if %2 > VECTOR
        %4      %3 + VECTOR, %5, VECTOR
        vpmovmskb eax, ymm0
        shl     rax, VECTOR
        or      %1, rax
    %endif
%endmacro

%macro mark_equal 3
    vpcmpeqb ymm0, %2, [%1]
%endmacro

; A byte fits if it is unchanged when clamped to its bounds.
%macro mark_fitting 3
    vmovdqu ymm1, [%1]
    vpmaxub ymm0, ymm1, [%2 + pattern.lowest + %3]
    vpminub ymm0, ymm0, [%2 + pattern.highest + %3]
    vpcmpeqb ymm0, ymm0, ymm1
%endmacro

%macro mark_ends 3
    vmovdqu ymm1, [%1]
    vpshufb ymm0, %2, ymm1
    vpcmpeqb ymm0, ymm0, ymm1
%endmacro

%macro mask_of 4
    gather  %1, %2, %3, mark_equal, %4
%endmacro

%macro mask_fitting 4
    gather  %1, %2, %3, mark_fitting, %4
%endmacro

%macro mask_of_ends 1
    gather  %1, WEBLOG_WINDOW, start, mark_ends, all_ends
%endmacro

; weblog_split_avx2: split some lines.
;   in:    as weblog.inc says
proc weblog_split_avx2
    alias   all_ends, ymm15
    vbroadcasti128 all_ends, [ends_by_low_half]
    weblog_kernel
    vzeroupper
    ret

    weblog_rare
    list_many_ends
endproc
