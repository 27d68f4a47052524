; Trying a text in every style of numbers, for advice on the option that reads it.

%include "include/macros.inc"
%include "1brc/value/digits.inc"
%include "1brc/value/number.inc"

; style_parse: read a number in some style.
;   in:    rdi = start, below rsi = end; edx = the style
;   out:   as digits_parse
;   reads: 8 bytes past the end
proc style_parse
    btr     edx, 1                      ; STYLE_THOUSANDS, which leaves STYLE_COMMA
    jc      thousands_parse
    jmp     digits_parse
endproc

; style_find: find the first style in which a text is a number.
;   in:    rdi = start, below rsi = end
;   out:   eax = that style, or STYLES
;   reads: 8 bytes past the end
proc style_find
    save    start=rdi, limit=rsi, style

    xor     style.d, style.d
.next_style:
    invoke  style_parse, start, limit, style.d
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
