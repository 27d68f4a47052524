; The loop of the arithmetic kernels, for the VECTOR of the file that includes this one.

%include "simd/arithmetic.inc"
%include "simd/wide.inc"

; add_reach REACH, OPERAND: OR x XOR 2x into a reach.
%macro add_reach 2
    vpaddq  spare, %2, %2
    %if VECTOR == 32
        vpxor   spare, spare, %2
        vpor    %1, %1, spare
    %else
        vpternlogq %1, spare, %2, 0xf6  ; a OR (b XOR c)
    %endif
%endmacro

; each_pair OPERATION: a kernel. OPERATION combines `other` into `one`, and may clobber `other`.
%macro each_pair 1
    alias   results,     rdi
    alias   count,       rsi
    alias   lefts,       rdx
    alias   rights,      rcx
    alias   index,       rax
    alias   one,         vector(0)
    alias   other,       vector(1)
    alias   spare,       vector(2)
    alias   left_reach,  vector(3)
    alias   right_reach, vector(4)

    ; The lanes beyond the count repeat the first row, so they add nothing to a reach.
    vpbroadcastq one, [lefts]
    vpbroadcastq other, [rights]
    v_move  [lefts + count * 8], one
    v_move  [rights + count * 8], other
    vpxor   left_reach.x, left_reach.x, left_reach.x
    vpxor   right_reach.x, right_reach.x, right_reach.x
    xor     index.d, index.d
align 32
.next_vector:
    v_move  one, [lefts + index * 8]
    v_move  other, [rights + index * 8]
    add_reach left_reach, one
    add_reach right_reach, other
    %1      one, one, other
    v_move  [results + index * 8], one
    add     index, LANES
    cmp     index, count
    jb      .next_vector

    vpunpcklqdq one, left_reach, right_reach
    vpunpckhqdq other, left_reach, right_reach
    v_or    one, one, other
    %if VECTOR == 64
        vextracti64x4 other.y, one, 1
        vpor    one.y, one.y, other.y
    %endif
    vextracti128 other.x, one.y, 1
    vpor    one.x, one.x, other.x
    vmovq   rax, one.x
    vpextrq rdx, one.x, 1
    vzeroupper
    ret
%endmacro
