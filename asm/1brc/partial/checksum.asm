; The checksum of POSIX cksum, so that a shell script can write or check a
; partial: a 32-bit CRC, highest bit first, of the bytes and then of their count.

%include "include/macros.inc"
%include "1brc/partial/checksum.inc"

POLYNOMIAL equ 0x04c11db7

; What each value of the CRC's highest byte leaves behind when it is shifted out.
section .rodata
align 4, db 0
crc_table:
%assign top_byte 0
%rep 256
    %assign remainder top_byte << 24
    %rep 8
        %assign remainder (remainder << 1 ^ (remainder >> 31) * POLYNOMIAL) & 0xffffffff
    %endrep
    dd      remainder
    %assign top_byte top_byte + 1
%endrep

; crc_byte BYTE: take a byte into the CRC in eax, with crc_table in r8. Clobbers rcx.
%macro crc_byte 1
    mov     ecx, eax
    shr     ecx, 24
    xor     cl, %1
    shl     eax, 8
    xor     eax, [r8 + rcx * 4]
%endmacro

; checksum_add: take more bytes into a checksum.
;   in:    rdi = checksum*; rsi = bytes; rdx = their count
;   out:   nothing; rsi and rdx are kept
proc checksum_add
    alias   index, r9

    add     [rdi + checksum.bytes], rdx
    mov     eax, [rdi + checksum.crc]
    lea     r8, [crc_table]
    xor     index.d, index.d
    jmp     .check_end
.next_byte:
    crc_byte [rsi + index]
    inc     index
.check_end:
    cmp     index, rdx
    jb      .next_byte
    mov     [rdi + checksum.crc], eax
    ret
endproc

; checksum_value: finish a checksum with the bytes of the count, lowest first.
;   in:    rdi = checksum*, which is not changed
;   out:   rax = the checksum
proc checksum_value
    alias   count, rdx

    mov     eax, [rdi + checksum.crc]
    mov     count, [rdi + checksum.bytes]
    lea     r8, [crc_table]
    jmp     .check_end
.next_byte:
    crc_byte count.b
    shr     count, 8
.check_end:
    test    count, count
    jnz     .next_byte
    not     eax
    ret
endproc
