; Printing a text so that a POSIX shell reads it back as one word.

%include "include/macros.inc"
%include "runtime/output.inc"
%include "1brc/row/shell.inc"

APOSTROPHE equ 0x27

; shell_is_plain: tell whether a text needs no quotes in a shell.
;   in:  rdi = the text, rsi = its size; both are kept
;   out: eax = 1 or 0
proc shell_is_plain
    xor     edx, edx
    xor     eax, eax
    test    rsi, rsi
    jz      .done
.next_byte:
    movzx   ecx, byte [rdi + rdx]
    cmp     ecx, '_'
    je      .plain
    ; The bytes from - to 9 are - . / and the digits.
    lea     r8d, [rcx - '-']
    cmp     r8d, '9' - '-'
    jbe     .plain
    or      ecx, LOWER_CASE_BIT
    sub     ecx, 'a'
    cmp     ecx, 'z' - 'a'
    ja      .done
.plain:
    inc     rdx
    cmp     rdx, rsi
    jb      .next_byte
    inc     eax
.done:
    ret
endproc

; shell_print_word: print a prefix, and then a text as one word of a shell.
;   in: rdi = the text, rsi = its size, rdx = the prefix
proc shell_print_word
    save    cursor=rdi, limit

    lea     limit, [rdi + rsi]
    invoke  output_string, &[output_stdout], rdx
    mov     rdi, cursor
    mov     rsi, limit
    sub     rsi, cursor
    call    shell_is_plain
    mov     rdx, rsi
    mov     rsi, cursor
    lea     rdi, [output_stdout]
    test    eax, eax
    jz      .quoted
    restore
    jmp     output_bytes

.quoted:
    mov     esi, APOSTROPHE
.next_byte:
    call    output_byte
.advance:
    cmp     cursor, limit
    je      .close
    movzx   esi, byte [cursor]
    inc     cursor
    cmp     esi, APOSTROPHE
    jne     .next_byte
    invoke  output_string, rdi, "'\''"
    jmp     .advance
.close:
    mov     esi, APOSTROPHE
    restore
    jmp     output_byte
endproc
