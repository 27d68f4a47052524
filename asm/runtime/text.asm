; Strings and spans of bytes. These serve options, messages and names, so they
; are simple loops, and read nothing outside their arguments.

%include "include/macros.inc"
%include "runtime/text.inc"

FIRST_SURROGATE equ 0xd800
LAST_SURROGATE  equ 0xdfff
LAST_CODE_POINT equ 0x10ffff

section .rodata
align 4, db 0
; The least code point that needs 2, 3 and 4 bytes.
least_code_points: dd 0x80, 0x800, 0x10000

; text_length: measure a string.
;   in:    rdi = string
;   out:   rax = bytes before its NUL; every other register is kept
proc text_length
    mov     rax, -1
.next_byte:
    inc     rax
    cmp     byte [rdi + rax], 0
    jne     .next_byte
    ret
endproc

; text_compare: order two spans by unsigned bytes; a prefix comes first.
;   in:    rdi, rsi = the first and its size; rdx, rcx = the second and its size
;   out:   eax = -1, 0 or 1, and the flags of `test eax, eax`
proc text_compare
    alias   common_size, r8
    alias   index,       r9

    mov     common_size, rsi
    cmp     common_size, rcx
    cmova   common_size, rcx
    xor     index.d, index.d
.next_byte:
    cmp     index, common_size
    je      .by_size
    movzx   eax, byte [rdi + index]
    inc     index
    cmp     al, [rdx + index - 1]
    je      .next_byte
    jmp     .verdict
.by_size:
    cmp     rsi, rcx
.verdict:
    seta    al
    sbb     al, 0
    movsx   eax, al
    test    eax, eax
    ret
endproc

; text_pass_prefix: tell whether a text starts with a string.
;   in:    rdi = the text, which ends with a byte that the string lacks; rsi = the string
;   out:   the zero flag if so, and then rdi = the byte after it; only rax and rsi change besides
proc text_pass_prefix
.next_byte:
    movzx   eax, byte [rsi]
    test    eax, eax
    jz      .done
    inc     rsi
    inc     rdi
    cmp     al, [rdi - 1]
    je      .next_byte
.done:
    ret
endproc

; text_equals: compare two strings.
;   in:    rdi, rsi = the strings
;   out:   the zero flag, set if they are equal; only rax and rsi change
proc text_equals
    save    rdi
    call    text_pass_prefix
    jne     .done
    cmp     byte [rdi], 0
.done:
    restore
    ret
endproc

; text_find: search a span for a byte.
;   in:    rdi = bytes; rsi = their count; dl = the byte
;   out:   rax = its first index, or the count if it is absent
proc text_find
    mov     rax, -1
.next_byte:
    inc     rax
    cmp     rax, rsi
    je      .done
    cmp     [rdi + rax], dl
    jne     .next_byte
.done:
    ret
endproc

; text_decode: read one character of UTF-8.
;   in:    rdi = bytes; rsi = their count, at least 1
;   out:   eax = the code point; edx = its length
;   fails: edx = 0 for a stray, cut-off or overlong sequence, or a surrogate
proc text_decode
    alias   length, rdx
    alias   index,  r8

    movzx   eax, byte [rdi]
    mov     length.d, 1
    test    al, al
    js      .multibyte
    ret

    ; The lead byte has as many leading ones as the sequence has bytes. For the euro
    ; sign, 1110_0010 inverts to 0001_1101, whose top bit is bit 4: the length is 7 - 4,
    ; and the low 4 bits start the code point.
.multibyte:
    cmp     eax, 0b1100_0000
    jb      .malformed
    cmp     eax, 0b1111_1000
    jae     .malformed
    xor     eax, 0xff
    bsr     ecx, eax
    mov     length.d, 7
    sub     length.d, ecx
    cmp     length, rsi
    ja      .malformed
    mov     eax, 1
    shl     eax, cl
    dec     eax
    and     al, [rdi]

    mov     index.d, 1
.next_byte:
    movzx   ecx, byte [rdi + index]
    sub     ecx, 0b1000_0000
    cmp     ecx, 0b0011_1111
    ja      .malformed
    shl     eax, 6
    or      eax, ecx
    inc     index.d
    cmp     index.d, length.d
    jb      .next_byte

    lea     rcx, [least_code_points]
    cmp     eax, [rcx + (length - 2) * 4]
    jb      .malformed
    cmp     eax, LAST_CODE_POINT
    ja      .malformed
    lea     ecx, [rax - FIRST_SURROGATE]
    cmp     ecx, LAST_SURROGATE - FIRST_SURROGATE
    jbe     .malformed
    ret

.malformed:
    xor     length.d, length.d
    ret
endproc

; text_escape: spell a byte as \t, \n, \r or \xNN.
;   in:    rdi = room for 4 bytes, which is kept; rsi = the byte's address
;   out:   rax = the end of the text; rdx = 1, for the byte that it stands for
proc text_escape
    mov     eax, "\t"
    cmp     byte [rsi], TAB
    je      .by_letter
    mov     eax, "\n"
    cmp     byte [rsi], LF
    je      .by_letter
    mov     eax, "\r"
    cmp     byte [rsi], CR
    jne     text_escape_hex
.by_letter:
    mov     [rdi], ax
    lea     rax, [rdi + 2]
    mov     edx, 1
    ret
endproc

; text_escape_hex: spell a byte as \xNN.
;   in:    as text_escape
;   out:   as text_escape
proc text_escape_hex
    movzx   eax, byte [rsi]
    mov     ecx, eax
    shr     eax, 4
    and     ecx, 0x0f
    lea_string rdx, "0123456789abcdef"
    mov     word [rdi], "\x"
    mov     al, [rdx + rax]
    mov     ah, [rdx + rcx]
    mov     [rdi + 2], ax
    lea     rax, [rdi + 4]
    mov     edx, 1
    ret
endproc
