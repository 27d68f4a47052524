; CRC-32 by carry-less multiplication.
;
; A block of 16 bytes that lies n bits before another leaves the same remainder as
; its product with (x^n mod the polynomial) would in the other's place. So a block
; can be folded into a later one, with one multiplication for each half. Four lanes
; fold side by side, and then into one:
;
;   blocks   a b c d   e f g h   rest
;   a round  a into e, b into f, c into g, d into h
;   the end  e into f, f into g, g into h
;
; The last block and the rest have the CRC of the whole. The tables finish that.

%include "include/macros.inc"
%include "simd/crc32.inc"

BLOCK equ 16
ROUND equ 4 * BLOCK

; factors DISTANCE: the two quadwords that fold a block over so many bytes. Its first
; half has 64 bits further to go. A product of reflected operands gains one power of x,
; and a factor gains 32 by lying in the low half of its quadword.
%macro factors 1
    crc32_product CRC32_ONE, 8 * %1 + 64 - 33
    dd      0
    crc32_product CRC32_ONE, 8 * %1 - 33
    dd      0
%endmacro

section .rodata
align BLOCK, db 0
over_round: factors ROUND
over_block: factors BLOCK

; fold LANE, LATER: make a lane the later block, with the lane folded in. Clobbers `half`.
%macro fold 2
    vpclmullqlqdq half, %1, factor
    vpclmulhqhqdq %1, %1, factor
    vpxor   half, half, %2
    vpxor   %1, %1, half
%endmacro

; crc32_avx2: take bytes into a CRC.
;   in:    as crc32.inc says
proc crc32_avx2
    alias   first,  xmm0
    alias   second, xmm1
    alias   third,  xmm2
    alias   fourth, xmm3
    alias   factor, xmm4
    alias   half,   xmm5

    cmp     rdx, ROUND
    jb      crc32_sse2
    save    cursor=rsi, left=rdx
    frame   BLOCK

    not     edi
    vmovd   first, edi
    vpxor   first, first, [cursor]
    vmovdqu second, [cursor + BLOCK]
    vmovdqu third, [cursor + 2 * BLOCK]
    vmovdqu fourth, [cursor + 3 * BLOCK]
    vmovdqa factor, [over_round]
    jmp     .advance

.next_round:
    fold    first, [cursor]
    fold    second, [cursor + BLOCK]
    fold    third, [cursor + 2 * BLOCK]
    fold    fourth, [cursor + 3 * BLOCK]
.advance:
    add     cursor, ROUND
    sub     left, ROUND
    cmp     left, ROUND
    jae     .next_round

    vmovdqa factor, [over_block]
    fold    first, second
    fold    first, third
    fold    first, fourth
    vmovdqu [rsp], first

    ; The CRC so far is in the block, so the remainder starts at 0, which is -1 inverted.
    invoke  crc32_sse2, -1, rsp, BLOCK
    pass    eax, cursor, left
    restore
    jmp     crc32_sse2
endproc
