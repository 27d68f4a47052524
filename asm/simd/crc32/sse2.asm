; CRC-32 by tables, for a CPU that cannot multiply polynomials.
;
; A CRC is linear, so the remainder of 8 bytes is the XOR of what each would leave
; alone. Table k has that for a byte that k more follow. The 8 look-ups of a word
; do not wait for each other.

%include "include/macros.inc"
%include "simd/crc32.inc"

TABLE_SIZE equ 256 * 4

section .rodata
align CACHE_LINE, db 0
remainders:
%assign following 0
%rep 8
    %assign value 0
    %rep 256
        crc32_product value, 8 * (following + 1)
        %assign value value + 1
    %endrep
    %assign following following + 1
%endrep

; crc32_sse2: take bytes into a CRC.
;   in:    as crc32.inc says
proc crc32_sse2
    alias   crc,    rax
    alias   cursor, rsi
    alias   left,   rdx
    alias   bytes,  rdi
    alias   tables, r8

    mov     crc.d, edi
    not     crc.d
    lea     tables, [remainders]
    jmp     .check_word

.next_word:
    mov     bytes, [cursor]
    xor     bytes, crc
    xor     crc.d, crc.d
%assign following 8
%rep 8
    %assign following following - 1
    movzx   ecx, bytes.b
    shr     bytes, 8
    xor     crc.d, [tables + following * TABLE_SIZE + rcx * 4]
%endrep
    add     cursor, 8
.check_word:
    sub     left, 8
    jae     .next_word

    add     left, 8
    jz      .done
.next_byte:
    movzx   ecx, byte [cursor]
    xor     cl, crc.b
    shr     crc.d, 8
    xor     crc.d, [tables + rcx * 4]
    inc     cursor
    dec     left
    jnz     .next_byte
.done:
    not     crc.d
    ret
endproc
