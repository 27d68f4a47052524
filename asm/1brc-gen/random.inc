; Random bits from a counter, by Wang Yi's wyrand: the counter moves in equal
; steps, and one wide multiplication scrambles it. Draw N is therefore known
; without the draws before it, so any thread can make any row.

%ifndef RANDOM_INC
%define RANDOM_INC

RANDOM_STEP equ 0xa0761d6478bd642f
RANDOM_SALT equ 0xe7037ed1a0b428db

; random_scramble COUNTER, SALT: leave the counter's 64 random bits in rax.
; SALT is a register that holds RANDOM_SALT. Clobbers rdx.
%macro random_scramble 2
    mov     rax, %1
    xor     rax, %2
    mul     %1
    xor     rax, rdx
%endmacro

%endif
