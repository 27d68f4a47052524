; The first stage of the challenge's scanner: the offsets of the line feeds.
;
; Each step compares 64 bytes and appends the positions of the matches. To keep
; branches predictable, it always writes more positions than a step usually
; has, and then advances by their true number. challenge.inc has the contract.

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
line_feeds: times 32 db LF

; Names the registers and starts the cursors, alike for every tier.
%macro begin_index 0
    alias   self,   rdi
    alias   size,   rsi
    alias   origin, r8
    alias   offset, r9
    alias   count,  rax
    alias   marks,  rdx

    mov     origin, [self + batch.origin]
    mov     offset.d, 1
    xor     count.d, count.d
%endmacro

%define next_end self + batch.ends + 2 + count * 2

; Append up to 16 offsets of the step at a distance from `offset`. Leaves the
; true number in `marks`, and the positions in `found`.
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

; challenge_index_avx512: compress the positions of a step in one instruction.
;   in:    rdi = batch*; rsi = bytes after its origin
;   out:   rax = line feeds found
;   reads: 127 bytes past the end
proc challenge_index_avx512
    begin_index
    alias   wanted,      zmm16
    alias   all,         zmm17
    alias   found,       zmm0
    alias   first_base,  ymm2
    alias   second_base, ymm3
    alias   stride,      ymm4

    vpbroadcastb wanted, [line_feeds]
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

; Append the lowest mark's offset at a distance from next_end, and clear the
; mark. With no mark left, it writes an offset that is never counted.
%macro take_mark 1
    tzcnt   rcx, marks
    blsr    marks, marks
    add     ecx, offset.d
    mov     [next_end + %1 * 2], cx
%endmacro

USUAL_MARKS equ 6
EXTRA_MARKS equ 2

; challenge_index_avx2: take the marks of a step one by one, in fixed numbers.
;   in:    rdi = batch*; rsi = bytes after its origin
;   out:   rax = line feeds found
;   reads: 63 bytes past the end
proc challenge_index_avx2
    begin_index
    alias   total,  r10
    alias   wanted, ymm2

    vmovdqa wanted, [line_feeds]
align 32
.next_step:
    vpcmpeqb ymm0, wanted, [origin + offset]
    vpcmpeqb ymm1, wanted, [origin + offset + 32]
    vpmovmskb marks.d, ymm0
    vpmovmskb ecx, ymm1
    shl     rcx, 32
    or      marks, rcx
    popcnt  total, marks
    add     total.d, count.d
    %assign mark 0
    %rep USUAL_MARKS
        take_mark mark
        %assign mark mark + 1
    %endrep
    test    marks, marks
    jnz     .more_marks
.advance:
    mov     count.d, total.d
    add     offset.d, STEP
    cmp     count.d, BATCH_ROWS
    jae     .done
    cmp     offset.d, size.d
    jbe     .next_step
.done:
    vzeroupper
    ret

.more_marks:
    %rep EXTRA_MARKS
        take_mark mark
        %assign mark mark + 1
    %endrep
    add     count.d, EXTRA_MARKS
    test    marks, marks
    jnz     .more_marks
    jmp     .advance
endproc

; challenge_index_sse2: take the marks of a step in a loop.
;   in:    rdi = batch*; rsi = bytes after its origin
;   out:   rax = line feeds found
;   reads: 63 bytes past the end
proc challenge_index_sse2
    begin_index

.next_step:
    xor     marks.d, marks.d
    %assign part 0
    %rep STEP / 16
        movdqu  xmm0, [origin + offset + part * 16]
        pcmpeqb xmm0, [line_feeds]
        pmovmskb ecx, xmm0
        shl     rcx, part * 16
        or      marks, rcx
        %assign part part + 1
    %endrep
    jz      .advance
.next_mark:
    bsf     rcx, marks
    add     ecx, offset.d
    mov     [next_end], cx
    inc     count.d
    lea     rcx, [marks - 1]
    and     marks, rcx
    jnz     .next_mark
.advance:
    add     offset.d, STEP
    cmp     count.d, BATCH_ROWS
    jae     .done
    cmp     offset.d, size.d
    jbe     .next_step
.done:
    ret
endproc
