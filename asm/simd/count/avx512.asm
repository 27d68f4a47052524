; Counting bytes with AVX-512.
;
; A comparison of a whole cache line gives a mask, and popcnt counts that, so
; there are no lanes that could overflow. Masked loads cannot fault on the bytes
; that they leave out: one takes the span up to a cache line's start, so that no
; later load straddles two, and another takes what is left at the end.

%include "include/macros.inc"
%include "simd/count.inc"

; count_line ADDRESS: add a cache line's matches to `total`. Clobbers k1 and rcx.
%macro count_line 1
    vpcmpeqb k1, wanted, [%1]
    kmovq   rcx, k1
    popcnt  rcx, rcx
    add     total, rcx
%endmacro

; count_few SIZE: the same for SIZE bytes at `cursor`, at most a line. Clobbers k2 and zmm17 too.
%macro count_few 1
    mov     rcx, -1
    bzhi    rcx, rcx, %1
    kmovq   k2, rcx
    vmovdqu8 zmm17{k2}{z}, [cursor]
    vpcmpeqb k1{k2}, wanted, zmm17
    kmovq   rcx, k1
    popcnt  rcx, rcx
    add     total, rcx
%endmacro

; count_bytes_avx512: count the bytes of a span that equal one value.
;   in:    rdi = start; rsi = end; dl = the value
;   out:   rax = count
;   reads: nothing outside the span
proc count_bytes_avx512
    alias   cursor, rdi
    alias   left,   rsi
    alias   total,  rax
    alias   part,   r8
    alias   stop,   r10
    alias   wanted, zmm16   ; the upper sixteen need no vzeroupper

    vpbroadcastb wanted, edx
    xor     total.d, total.d
    sub     left, cursor
    mov     edx, cursor.d
    neg     edx
    and     edx, CACHE_LINE - 1
    cmp     rdx, left
    cmova   rdx, left
    count_few rdx
    add     cursor, rdx
    sub     left, rdx

.next_pass:
    mov     part, left
    count_rounds part, 2
    jz      .rest
    imul    part, part, CACHE_LINE
    lea     stop, [cursor + part]
.next_round:
    count_line cursor
    count_line cursor + part
    add     cursor, CACHE_LINE
    cmp     cursor, stop
    jb      .next_round
    add     cursor, part
    sub     left, part
    sub     left, part
    jmp     .next_pass

    ; bzhi keeps all 64 bits for a size from 64 to 127.
.rest:
    count_few left
    add     cursor, CACHE_LINE
    sub     left, CACHE_LINE
    ja      .rest
    ret
endproc
