; The CRC-32 of RFC 1952. Both kernels have one contract:
;   in:    edi = the CRC of the bytes so far, 0 for none; rsi = more bytes; rdx = their count
;   out:   rax = the CRC of them all
;   reads: nothing outside those bytes
;
; A CRC is the remainder of the message, read as a polynomial over GF(2), by a fixed
; one. The first bit is the highest power, and it is the lowest bit of the first byte.
; So in a remainder bit 31 stands for 1, and a shift to the right multiplies by x.
; The remainder is inverted before and after, so that zeros in front count.

%ifndef CRC32_INC
%define CRC32_INC

CRC32_POLYNOMIAL equ 0xedb88320     ; without its term x^32
CRC32_ONE        equ 1 << 31

; crc32_product REMAINDER, POWER: emit a doubleword, the remainder times x to that power.
%macro crc32_product 2
    %assign %%product %1
    %rep %2
        %assign %%product (%%product >> 1) ^ ((%%product & 1) * CRC32_POLYNOMIAL)
    %endrep
    dd      %%product
%endmacro

extern crc32_sse2, crc32_avx2

%endif
