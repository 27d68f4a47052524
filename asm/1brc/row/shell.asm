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
    save    cursor=rdi, left=rsi, quotes

    invoke  output_string, &[output_stdout], rdx
    invoke  shell_is_plain, cursor, left
    mov     quotes.d, 1
    sub     quotes.d, eax
    invoke  output_repeat, &[output_stdout], APOSTROPHE, quotes
.next_byte:
    dec     left
    js      .done
    inc     cursor
    invoke  output_byte, rdi, byte [cursor - 1]
    cmp     byte [cursor - 1], APOSTROPHE
    jne     .next_byte
    invoke  output_string, rdi, "\''"   ; after the quote that it has just closed
    jmp     .next_byte
.done:
    pass    rdi, APOSTROPHE, quotes
    restore
    jmp     output_repeat
endproc
