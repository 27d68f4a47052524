; The challenge's index for AVX-512: the offsets of the line feeds.
;
; Each step compares 64 bytes, and the mask of the matches compresses the vector 0, 1 ... 63:
;
;   text        8  .  9  \n O  s  l  o  ;  0  .  4  \n R  ...
;   positions   0  1  2  3  4  5  6  7  8  9  10 11 12 13 ...
;   compressed  3  12 ...
;
; To keep branches predictable, a step always writes 16 offsets, and then advances by their
; true number. challenge.inc has the contract.

%include "include/macros.inc"
%include "simd/challenge.inc"

STEP equ 64

section .rodata
align 64, db 0
positions:
%assign position 0
%rep STEP
    db      position
    %assign position position + 1
%endrep
line_feed: db LF

%define next_end self + batch.ends + 2 + count * 2

; compress_step DISTANCE, BASE: write up to 16 offsets of the step at a distance from `offset`.
; Leaves their true number in `marks`, and their positions in `found`.
%macro compress_step 2
    vpcmpeqb k1, wanted, [origin + offset + %1]
    vmovdqa64 found, all
    vpcompressb found{k1}, found
    kmovq   marks, k1
    popcnt  marks, marks
    vpmovzxbw ymm1, found.x
    vpaddw  ymm1, ymm1, %2
    vmovdqu [next_end], ymm1
    vpaddw  %2, %2, stride
%endmacro

; challenge_index_avx512: find the line feeds of a batch.
;   in:    rdi = batch*; rsi = bytes after its origin
;   out:   rax = line feeds found
;   reads: 127 bytes past the end
proc challenge_index_avx512
    alias   self,        rdi
    alias   size,        rsi
    alias   origin,      r8
    alias   offset,      r9
    alias   count,       rax
    alias   marks,       rdx
    alias   wanted,      zmm16
    alias   all,         zmm17
    alias   found,       zmm0
    alias   first_base,  ymm2
    alias   second_base, ymm3
    alias   stride,      ymm4

    mov     origin, [self + batch.origin]
    mov     offset.d, 1
    xor     count.d, count.d
    vpbroadcastb wanted, [line_feed]
    vmovdqa64 all, [positions]
    vpbroadcastw first_base, offset.d
    lea     ecx, [offset + STEP]
    vpbroadcastw second_base, ecx
    mov     ecx, 2 * STEP
    vpbroadcastw stride, ecx

align 32
.next_steps:
    compress_step 0, first_base
    cmp     marks.d, 16
    ja      .first_is_crowded
.second_step:
    add     count.d, marks.d
    compress_step STEP, second_base
    cmp     marks.d, 16
    ja      .second_is_crowded
.advance:
    add     count.d, marks.d
    sub     offset.d, -2 * STEP
    cmp     count.d, BATCH_ROWS
    jae     .done
    cmp     offset.d, size.d
    jbe     .next_steps
.done:
    vzeroupper
    ret

.first_is_crowded:
    mov     ecx, offset.d
    lea     r10, [.second_step]
    jmp     .append_all
.second_is_crowded:
    lea     ecx, [offset + STEP]
    lea     r10, [.advance]

    ; Only lines too short to be rows come this close.
.append_all:
    vpbroadcastw zmm5, ecx
    vpmovzxbw zmm1, found.y
    vpaddw  zmm1, zmm1, zmm5
    vmovdqu64 [next_end], zmm1
    vextracti64x4 ymm1, found, 1
    vpmovzxbw zmm1, ymm1
    vpaddw  zmm1, zmm1, zmm5
    vmovdqu64 [next_end + 64], zmm1
    jmp     r10
endproc
