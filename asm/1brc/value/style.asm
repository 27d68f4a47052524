; Trying a text in every style of numbers, for advice on the option that reads it.

%include "include/macros.inc"
%include "1brc/value/digits.inc"
%include "1brc/value/number.inc"

; style_find: find the first style in which a text is a number.
;   in:    rdi = start, below rsi = end
;   out:   eax = that style, or STYLES
;   reads: 8 bytes past the end
proc style_find
    save    start=rdi, limit=rsi, style

    xor     style.d, style.d
.next_style:
    mov     rdi, start
    mov     rsi, limit
    mov     edx, style.d
    and     edx, STYLE_COMMA
    lea     rax, [digits_parse]
    lea     rcx, [thousands_parse]
    test    style.d, STYLE_THOUSANDS
    cmovnz  rax, rcx
    call    rax
    test    ecx, ecx
    jz      .done
    inc     style.d
    cmp     style.d, STYLES
    jb      .next_style
.done:
    mov     eax, style.d
    restore
    ret
endproc
