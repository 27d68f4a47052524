; What the escapes of a string stand for. These are JSON's, and the further ones of Go's strings,
; which logfmt has. JSON's grammar has refused those. Any other backslash stands for itself.
;
; Half of a surrogate pair is written as UTF-8 would write its number, so that texts that
; differ stay different.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/formats/members/members.inc"

HIGH_SURROGATE  equ 0xd800
LOW_SURROGATE   equ 0xdc00
SURROGATE_BITS  equ 10
FIRST_OF_PAIRS  equ 0x10000
LAST_CODE_POINT equ 0x10ffff

; The sizes of \x41, \u0041 and \U00000041.
BYTE_ESCAPE  equ 4
SHORT_ESCAPE equ 6
LONG_ESCAPE  equ 10

section .rodata
escape_letters:  db QUOTE, BACKSLASH, "/ntrbfav"
LETTERS equ $ - escape_letters
escape_meanings: db QUOTE, BACKSLASH, `/\n\t\r\b\f\a\v`

; members_hex: read some hexadecimal digits.
;   in:    rdi = the first; rsi = how many, from 1 to 8; rdx = where the text ends
;   out:   rax = their value, or -1 if they are not all there
;   keeps: all but rax, rcx, rsi and rdi
proc members_hex
    add     rsi, rdi
    cmp     rsi, rdx
    ja      .none
    xor     eax, eax
.next_digit:
    movzx   ecx, byte [rdi]
    sub     ecx, '0'
    cmp     ecx, 9
    jbe     .add
    add     ecx, '0'
    or      ecx, LOWER_CASE_BIT
    sub     ecx, 'a'
    cmp     ecx, 'f' - 'a'
    ja      .none
    add     ecx, 10
.add:
    shl     eax, 4
    or      eax, ecx
    inc     rdi
    cmp     rdi, rsi
    jb      .next_digit
    ret
.none:
    mov     rax, -1
    ret
endproc

; members_encode: write a code point as UTF-8.
;   in:    rdi = where; eax = the code point
;   out:   rdi = after it
;   keeps: all but rax, rcx, rsi and rdi
proc members_encode
    cmp     eax, 0x80
    jb      .last_byte
    ; The bytes are pushed from the last on. Each takes one more bit of the first for its mark.
    mov     ecx, ~0x3f
    mov     rsi, rsp
.next_tail:
    push    rax
    and     byte [rsp], 0x3f
    or      byte [rsp], 0x80
    shr     eax, 6
    sar     ecx, 1
    test    eax, ecx
    jnz     .next_tail
    lea     eax, [rax + rcx * 2]
.next_byte:
    stosb
    pop     rax
    cmp     rsp, rsi
    jne     .next_byte
.last_byte:
    stosb
    ret
endproc

; members_unescape: write the text that a string stands for.
;   in:    rdi, rsi = its start and end, without the quotes; rdx = room for as many bytes
;   out:   rax = how many were written
proc members_unescape
    save    cursor=rdi, limit=rsi, first=rdx, target=rdx, code
    jmp     .check_end
.next_byte:
    movzx   eax, byte [cursor]
    cmp     eax, BACKSLASH
    je      .escape
.store:
    inc     cursor
    mov     [target], al
    inc     target
.check_end:
    cmp     cursor, limit
    jb      .next_byte
    mov     rax, target
    sub     rax, first
    restore
    ret

.escape:
    lea     rax, [cursor + 1]
    cmp     rax, limit
    je      .itself
    movzx   edx, byte [rax]
    cmp     edx, 'u'
    je      .short
    cmp     edx, 'U'
    je      .long
    cmp     edx, 'x'
    je      .byte
    invoke  text_find, &[escape_letters], LETTERS, edx
    cmp     eax, LETTERS
    je      .itself
    lea     rcx, [escape_meanings]
    movzx   eax, byte [rcx + rax]
    inc     cursor
    jmp     .store
.itself:
    mov     eax, BACKSLASH
    jmp     .store
.byte:
    invoke  members_hex, &[cursor + 2], BYTE_ESCAPE - 2, limit
    test    rax, rax
    js      .itself
    add     cursor, BYTE_ESCAPE - 1
    jmp     .store
.long:
    invoke  members_hex, &[cursor + 2], LONG_ESCAPE - 2, limit
    cmp     rax, LAST_CODE_POINT
    ja      .itself
    mov     code, rax
    add     cursor, LONG_ESCAPE
    jmp     .encode
.short:
    invoke  members_hex, &[cursor + 2], SHORT_ESCAPE - 2, limit
    test    rax, rax
    js      .itself
    mov     code, rax
    add     cursor, SHORT_ESCAPE
    shr     eax, SURROGATE_BITS
    cmp     eax, HIGH_SURROGATE >> SURROGATE_BITS
    jne     .encode
    cmp     word [cursor], "\u"
    jne     .encode
    invoke  members_hex, &[cursor + 2], SHORT_ESCAPE - 2, limit
    sub     rax, LOW_SURROGATE
    cmp     rax, 1 << SURROGATE_BITS
    jae     .encode
    add     cursor, SHORT_ESCAPE
    sub     code.d, HIGH_SURROGATE
    shl     code.d, SURROGATE_BITS
    lea     code.d, [code + rax + FIRST_OF_PAIRS]
.encode:
    mov     rdi, target
    mov     eax, code.d
    call    members_encode
    mov     target, rdi
    jmp     .check_end
endproc

; members_rewrite: write the text of a field that has escapes.
;   in:    as format.rewrite
proc members_rewrite
    pass    [rdi + field.start], [rdi + field.end], rsi
    jmp     members_unescape
endproc
