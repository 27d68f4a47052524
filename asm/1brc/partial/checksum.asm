; The checksum of POSIX cksum, so that a shell script can write or check a
; partial: a 32-bit CRC, highest bit first, of the bytes and then of their count.
;
; A CRC is linear, so what 8 bytes leave behind is the XOR of what each would
; leave alone. Table k has that for a byte that k more follow. The 8 look-ups of a
; word do not wait for each other, which makes this several times as fast as
; taking a byte at a time.

%include "include/macros.inc"
%include "1brc/partial/checksum.inc"

POLYNOMIAL equ 0x04c11db7
TABLE_SIZE equ 256 * 4

variable checksum_tables, 8 * TABLE_SIZE

; crc_byte BYTE: take a byte into the CRC in eax, with the tables in r8. Clobbers rcx.
%macro crc_byte 1
    mov     ecx, eax
    shr     ecx, 24
    xor     cl, %1
    shl     eax, 8
    xor     eax, [r8 + rcx * 4]
%endmacro

; checksum_start: make a checksum of no bytes. The first call fills the tables.
;   in:    rdi = checksum*
;   out:   nothing
proc checksum_start
    alias   tables, r8
    alias   value,  rsi
    alias   steps,  rdx

    xor     value.d, value.d
    mov     [rdi + checksum.crc], value
    mov     [rdi + checksum.bytes], value
    lea     tables, [checksum_tables]
    cmp     dword [tables + 4], 0
    jne     .done
.next_value:
    mov     eax, value.d
    shl     eax, 24
    lea     rdi, [tables + value * 4]
    mov     steps.d, 8 * 8
.next_bit:
    add     eax, eax
    sbb     ecx, ecx
    and     ecx, POLYNOMIAL
    xor     eax, ecx
    dec     steps.d
    test    steps.b, 7
    jnz     .next_bit
    mov     [rdi], eax
    add     rdi, TABLE_SIZE
    test    steps.d, steps.d
    jnz     .next_bit
    inc     value.b
    jnz     .next_value
.done:
    ret
endproc

; checksum_add: take more bytes into a checksum.
;   in:    rdi = checksum*; rsi = bytes; rdx = their count
;   out:   nothing
proc checksum_add
    alias   cursor, rsi
    alias   left,   rdx
    alias   tables, r8
    alias   bytes,  r9

    add     [rdi + checksum.bytes], left
    mov     eax, [rdi + checksum.crc]
    lea     tables, [checksum_tables]
    jmp     .check_word
.next_word:
    bswap   eax                         ; the CRC's highest byte meets the first
    mov     bytes, [cursor]
    xor     bytes, rax
    xor     eax, eax
    %assign following 7
    %rep 8
        movzx   ecx, bytes.b
        shr     bytes, 8
        xor     eax, [tables + following * TABLE_SIZE + rcx * 4]
        %assign following following - 1
    %endrep
    add     cursor, 8
.check_word:
    sub     left, 8
    jae     .next_word
    add     left, 8
    jz      .done
.next_byte:
    crc_byte [cursor]
    inc     cursor
    dec     left
    jnz     .next_byte
.done:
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
    lea     r8, [checksum_tables]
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
