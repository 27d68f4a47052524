; Arithmetic on arrays, for any x86-64. SSE2 cannot multiply 64 bits, so these take a row at a time.

%include "include/macros.inc"
%include "simd/arithmetic.inc"

; each_pair OPERATION: a kernel. OPERATION combines `other` into `one`.
%macro each_pair 1
    alias   results, rdi
    alias   index,   rsi
    alias   lefts,   r8
    alias   rights,  rcx
    alias   one,     r9
    alias   other,   r10
    mov     lefts, rdx
    xor     eax, eax
    xor     edx, edx
.next_row:
    mov     one, [lefts + (index - 1) * 8]
    mov     other, [rights + (index - 1) * 8]
    lea     r11, [one + one]
    xor     r11, one
    or      rax, r11
    lea     r11, [other + other]
    xor     r11, other
    or      rdx, r11
    %1      one, other
    mov     [results + (index - 1) * 8], one
    dec     index
    jnz     .next_row
    ret
%endmacro

%macro multiply 2
    imul    %1, %2
    imul    %1, [unit_inverse]
    sar     %1, UNIT_SHIFT
%endmacro

section .rodata
align 8, db 0
unit_inverse: dq UNIT_INVERSE

; arithmetic_add_sse2: add.
;   in:    as arithmetic.inc says
proc arithmetic_add_sse2
    each_pair add
endproc

; arithmetic_subtract_sse2: subtract.
;   in:    as arithmetic.inc says
proc arithmetic_subtract_sse2
    each_pair sub
endproc

; arithmetic_multiply_sse2: multiply.
;   in:    as arithmetic.inc says
proc arithmetic_multiply_sse2
    each_pair multiply
endproc
