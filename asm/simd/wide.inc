; For kernels whose algorithm is the same with AVX2 and AVX-512. The file that includes this
; one sets VECTOR to 32 or 64; these macros then hide how the two spell the same thing.

%ifndef WIDE_INC
%define WIDE_INC

LANES equ VECTOR / 8                    ; of 64 bits

%if VECTOR == 32
    %define vector(number) ymm %+ number
    %define v_move   vmovdqu
    %define v_and    vpand
    %define v_andn   vpandn
    %define v_or     vpor
    %define v_xor    vpxor
    %define v_insert vinserti128
    %define v_extract vextracti128
    %define v_repeat vbroadcasti128
%else
    %define vector(number) zmm %+ number
    %define v_move   vmovdqu64
    %define v_and    vpandq
    %define v_andn   vpandnq
    %define v_or     vporq
    %define v_xor    vpxorq
    %define v_insert vinserti32x4
    %define v_extract vextracti32x4
    %define v_repeat vbroadcasti32x4
%endif

; lanes LABEL, DIRECTIVE, VALUES...: a constant with the same 8 bytes in every lane.
%macro lanes 3+
%1: times LANES %2 %3
%endmacro

; v_equal SIZE, RESULT, A, B: set the elements (b or q) in which A is B to all ones, and clear
; the others. Clobbers k1.
%macro v_equal 4
    %if VECTOR == 32
        vpcmpeq%1 %2, %3, %4
    %else
        vpcmpeq%1 k1, %3, %4
        vpmovm2%1 %2, k1
    %endif
%endmacro

; v_test VECTOR: clear ZF if it has any bit. With AVX-512, k1 then marks those lanes.
%macro v_test 1
    %if VECTOR == 32
        vptest  %1, %1
    %else
        vptestmq k1, %1, %1
        kortestb k1, k1
    %endif
%endmacro

; load_texts VECTOR, STARTS, STEP, OFFSET: load 16 bytes of one text into each 128 bits. Their
; addresses lie at STARTS, STEP entries apart. Clobbers rax.
%macro load_texts 4
    mov     rax, [%2]
    vmovdqu xmm%[number_of_%[%1]], [rax + %4]
    %assign %%part 1
    %rep VECTOR / 16 - 1
        mov     rax, [%2 + %%part * %3 * 8]
        v_insert %1, %1, [rax + %4], %%part
        %assign %%part %%part + 1
    %endrep
%endmacro

%endif
