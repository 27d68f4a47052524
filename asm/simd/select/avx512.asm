; Selecting with AVX-512. A window is one vector, and the mask of its marks compresses the
; vector 0, 1, ... 63.
;
; Storing half a vector of marks is faster than a whole one, and most windows have no more.
; Where a stretch has had many, the *effort* is 1: every window of the next counts as crowded,
; so that the branch is not mispredicted.

%include "include/macros.inc"
%include "simd/select/loop.inc"

WORDS      equ SELECT_WINDOW / MARK_SIZE    ; in a vector
FEW_MARKS  equ WORDS / 2
MANY_MARKS equ FEW_MARKS * 3 / 4            ; as the mean of a stretch's windows

section .rodata
align CACHE_LINE, db 0
counting:
%assign place 0
%rep SELECT_WINDOW
    db      place
    %assign place place + 1
%endrep
one_window: dw 1 << 8

%macro load_window 1
    vmovdqu8 zmm0, [cursor + %1 * SELECT_WINDOW]
%endmacro

; A class has the mask register of its number.
%macro mark 2
    vpcmpeqb k%1, zmm0, %2
%endmacro

; A byte is a member if it finds itself in the table.
%macro mark_set 2
    vpshufb zmm1, %2, zmm0
    mark    %1, zmm1
%endmacro

%macro mask_of 2
    kmovq   %1, k%2
%endmacro

%macro record 2
    kmovq   k7, marks
    ; In place and merging, which every processor and emulator does well.
    vmovdqa64 zmm0, places
    vpcompressb zmm0{k7}, zmm0
    vpaddw  window, window, window_step
    vpmovzxbw ymm1, xmm0
    vpor    ymm1, ymm1, window.y
    vmovdqu [list], ymm1
    popcnt  rcx, marks
    lea     list, [list + rcx * MARK_SIZE]
    cmp     ecx, crowd.d
    jae     %2
%endmacro

; store_marks FIRST: store the marks whose places ymm0 has. rcx is the negated count of all.
%macro store_marks 1
    vpmovzxbw zmm1, ymm0
    vpord   zmm1, zmm1, window
    vmovdqu16 [list + (rcx + %1) * MARK_SIZE], zmm1
%endmacro

%macro record_rest 1
    neg     rcx
    store_marks 0
    cmp     ecx, -WORDS
    jge     %1
    vextracti64x4 ymm0, zmm0, 1
    store_marks WORDS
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
    alias   crowd, r15                  ; the fewest marks of a crowded window

    select_begin
    mov     crowd, [self + selection.effort]
    dec     crowd
    and     crowd.d, FEW_MARKS + 1
    vbroadcasti32x4 parting, [self + selection.parting]
    vbroadcasti32x4 ending, [self + selection.ending]
    mov     eax, LF
    vpbroadcastb all_lf, eax
    mov     eax, QUOTE
    vpbroadcastb all_quotes, eax
    vmovdqa64 places, [counting]
    vpbroadcastw window_step, [one_window]
    vpxord  window, window, window
    select_loops

    sub     cursor, [rsp + select_frame.start]
    shr     cursor, 6                   ; SELECT_WINDOW
    imul    cursor, MANY_MARKS * MARK_SIZE
    lea     rax, [self + selection.marks + cursor]
    cmp     rax, list
    setb    byte [self + selection.effort]
    select_end
endproc
