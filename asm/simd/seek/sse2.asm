; The searches of simd/seek.inc with SSE2. That cannot look bytes up in a vector, so a set is
; searched for one byte at a time.

%include "include/macros.inc"
%include "simd/seek.inc"
%include "simd/seek/loops.inc"

VECTOR equ 16

%macro leave_vectors 0
%endmacro

; spread VECTOR, ADDRESS: fill a vector with 32 bits.
%macro spread 2
    movd    %1, [%2]
    pshufd  %1, %1, 0
%endmacro

%macro needle_load 0
    needle_offsets
    spread  xmm3, rdx + needle.folds
    spread  xmm4, rdx + needle.folds + 4
    spread  xmm5, rdx + needle.folds + 8
    spread  xmm6, rdx + needle.values
    spread  xmm7, rdx + needle.values + 4
    spread  xmm8, rdx + needle.values + 8
%endmacro

; probe VECTOR, ADDRESS, FOLD, VALUE: compare the bytes at an address.
%macro probe 4
    movdqu  %1, [%2]
    por     %1, %3
    pcmpeqb %1, %4
%endmacro

%macro needle_mask 2
    xor     %1, %1
    %assign %%at STEP
    %rep    STEP / VECTOR
        %assign %%at %%at - VECTOR
        probe   xmm0, %2 + r8 + %%at, xmm3, xmm6
        probe   xmm1, %2 + r9 + %%at, xmm4, xmm7
        probe   xmm2, %2 + r10 + %%at, xmm5, xmm8
        pand    xmm0, xmm1
        pand    xmm0, xmm2
        pmovmskb r11d, xmm0
        shl     %1, VECTOR
        or      %1, r11
    %endrep
%endmacro

define_searches needle, sse2
define_each sse2

; is_member: set CF if the byte at rax is in the set at rdx. Clobbers rcx and r8.
%macro is_member 0
    movzx   ecx, byte [rax]
    mov     r8d, ecx
    shr     r8d, 5
    mov     r8d, [rdx + r8 * 4]
    bt      r8d, ecx
%endmacro

; seek_set_first_sse2: find the first byte of a set.
;   in:    as seek.inc says
proc seek_set_first_sse2
    lea     rax, [rdi - 1]
.next_byte:
    inc     rax
    cmp     rax, rsi
    jae     .none
    is_member
    jnc     .next_byte
    ret

.none:
    mov     rax, rsi
    ret
endproc

; seek_set_last_sse2: find the last byte of a set.
;   in:    as seek.inc says
proc seek_set_last_sse2
    mov     rax, rsi
.previous_byte:
    cmp     rax, rdi
    jbe     .none
    dec     rax
    is_member
    jnc     .previous_byte
    ret

.none:
    xor     eax, eax
    ret
endproc
