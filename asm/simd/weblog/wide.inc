; What the tiers with AVX2 and AVX-512 share. Each defines mask_of_ends MASK.

%include "simd/weblog/kernel.inc"

; Looked up here by its low half, only a NUL, an LF or a CR finds itself.
section .rodata
ends_by_low_half: db 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, LF, 0, 0, CR, 0, 0

%macro lowest_bit 1
    tzcnt   %1, %1
%endmacro

; A window seldom has more than one line end, or a CR and its LF. So the first entry and the
; address after it are stored in any case, and the list advances by the true ones.
%macro list_ends 0
    mask_of_ends rcx
    tzcnt   rax, rcx
    shrx    rdx, rcx, rax
    cmp     rdx, 0b11
    ja      .many_ends
    add     rax, start
    mov     [entry], rax
    inc     rax
    mov     [entry + 8], rax
    popcnt  edx, edx
    lea     entry, [entry + rdx * 8]
.has_ends:
%endmacro

%macro list_many_ends 0
.many_ends:
    tzcnt   rax, rcx
    add     rax, start
    mov     [entry], rax
    add     entry, 8
    blsr    rcx, rcx
    jnz     .many_ends
    jmp     .has_ends
%endmacro
