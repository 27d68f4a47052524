; Selecting with AVX-512. A window is one vector, and the mask of its marks compresses the
; vector 0, 1, ... 63.

%include "include/macros.inc"
%include "simd/select/loop.inc"

WORDS equ SELECT_WINDOW / MARK_SIZE     ; in a vector

section .rodata
align CACHE_LINE, db 0
counting:
%assign place 0
%rep SELECT_WINDOW
    db      place
    %assign place place + 1
%endrep
one_window: dw 1 << 8

%macro load_window 0
    vmovdqu8 zmm0, [cursor]
%endmacro

%macro mask_of 2
    vpcmpeqb k1, zmm0, %2
    kmovq   %1, k1
%endmacro

; A byte is a member if it finds itself in the table.
%macro members 2
    vpshufb zmm1, %2, zmm0
    mask_of %1, zmm1
%endmacro

%macro record 2
    kmovq   k1, separators
    ; In place and merging, which every processor and emulator does well.
    vmovdqa64 zmm0, places
    vpcompressb zmm0{k1}, zmm0
    vpaddw  window, window, window_step
    vpmovzxbw zmm1, ymm0
    vpord   zmm1, zmm1, window
    vmovdqu16 [list], zmm1
    popcnt  rcx, separators
    lea     list, [list + rcx * MARK_SIZE]
    cmp     ecx, WORDS
    ja      %2
%endmacro

%macro record_rest 1
    vextracti64x4 ymm0, zmm0, 1
    vpmovzxbw zmm1, ymm0
    vpord   zmm1, zmm1, window
    neg     rcx
    vmovdqu16 [list + (rcx + WORDS) * MARK_SIZE], zmm1
    jmp     %1
%endmacro

; select_marks_avx512: list the marks of a stretch.
;   in:    as select.inc says
proc select_marks_avx512
    alias   parting, zmm2
    alias   ending, zmm3
    alias   all_lf, zmm4
    alias   all_quotes, zmm5
    alias   places, zmm7
    alias   window, zmm8                ; its number, as in a mark
    alias   window_step, zmm9
    alias   all_ones, xmm15

    select_begin
    vbroadcasti32x4 parting, [self + selection.parting]
    vbroadcasti32x4 ending, [self + selection.ending]
    mov     eax, LF
    vpbroadcastb all_lf, eax
    mov     eax, QUOTE
    vpbroadcastb all_quotes, eax
    vpcmpeqb all_ones, all_ones, all_ones
    vmovdqa64 places, [counting]
    vpbroadcastw window_step, [one_window]
    vpxord  window, window, window
    select_loops
    select_end
endproc
