; The escapes of a pattern. One that RE2, PCRE and Python read in different ways is refused.

%include "include/macros.inc"
%include "1brc/pattern/syntax.inc"

FIRST_SURROGATE equ 0xd800
SURROGATES      equ 0x800

; escape_read: read the escape at the cursor.
;   out:   edx = an ESCAPE; eax = the character, or the OP for a place
;   fails: with a usage error
proc escape_read
    alias   letter, rcx
    alias   start,  rdi
    mov     start, [the_parser + parser.cursor]
    movzx   letter.d, byte [start + 1]
    add     qword [the_parser + parser.cursor], 2

    ; stands_for ESCAPE, LETTER, VALUE...: give the value of the letter, if it is among these.
    %macro stands_for 3-*
        mov     edx, %1
        %rep    %0 / 2
            mov     eax, %3
            cmp     letter.d, %2
            je      .done
            %rotate 2
        %endrep
    %endmacro
    stands_for ESCAPE_PLACE, 'A', OP_START, 'z', OP_END, 'b', OP_BOUNDARY, 'B', OP_INSIDE
    stands_for ESCAPE_CHARACTER, 'a', 7, 'f', 12, 'n', LF, 'r', CR, 't', TAB
    cmp     letter.d, 'x'
    je      escape_hexadecimal
    cmp     letter.d, '0'
    je      escape_octal

    mov     eax, letter.d
    or      eax, LOWER_CASE_BIT
    %macro names_class 2
        lea_string r8, %2
        %strlen %%size %2
        mov     esi, %%size
        cmp     eax, %1
        je      .set
    %endmacro
    names_class 'd', "digit"
    names_class 's', "space"
    names_class 'w', "word"
    sub     eax, 'a'
    cmp     eax, 'z' - 'a'
    jbe     .unknown
    lea     eax, [letter - '1']
    cmp     eax, '9' - '1'
    jbe     .reference
    mov     eax, letter.d
    test    al, al
    jle     .unknown
.done:
    ret

.set:
    cmp     letter.d, eax
    setne   dl
    invoke  class_add_named, r8, rsi, dl
    mov     edx, ESCAPE_SET
    ret

.reference:
    mov     letter.d, 'k'
.unknown:
    lea_string rsi, "this escape is not supported"
    ; reason_if LETTERS, REASON...: choose the reason for those.
    %macro reason_if 2+
        lea_string rax, %2
        %strlen %%size %1
        %assign %%at 1
        %rep    %%size
            %substr %%letter %1 %%at
            cmp     letter.d, %%letter
            cmove   rsi, rax
            %assign %%at %%at + 1
        %endrep
    %endmacro
    reason_if `\0`, "nothing follows this backslash"
    reason_if "gk", "a back-reference is not supported, as it cannot be matched in linear time"
    reason_if "K", "\K is not supported (put what follows it into a group)"
    reason_if "Z", "\Z differs between engines (write $ or \z)"
    reason_if "v", "\v differs between engines (write \x0b)"
    reason_if "pP", "Unicode properties are not supported (list the characters in a class)"
    reason_if "uU", "this escape is not supported (write the character, or \x{20ac})"
    jmp     pattern_refuse
endproc

; escape_octal: read up to two more digits after \0.
;   in:    rdi = the escape
;   out:   as escape_read
proc escape_octal
    xor     eax, eax
    lea     rsi, [rdi + 2]
    %rep    2
        movzx   ecx, byte [rsi]
        sub     ecx, '0'
        cmp     ecx, 8
        jae     .done
        lea     eax, [rcx + rax * 8]
        inc     rsi
    %endrep
.done:
    mov     [the_parser + parser.cursor], rsi
    mov     edx, ESCAPE_CHARACTER
    ret
endproc

; escape_hexadecimal: read \xHH or \x{H...}.
;   in:    rdi = the escape
;   out:   as escape_read
;   fails: with a usage error
proc escape_hexadecimal
    alias   cursor, rsi
    alias   limit,  r8                  ; of the digits; -1 within braces
    xor     eax, eax
    lea     cursor, [rdi + 2]
    lea     limit, [cursor + 2]
    cmp     byte [cursor], '{'
    jne     .next_digit
    inc     cursor
    mov     limit, -1
.next_digit:
    movzx   ecx, byte [cursor]
    inc     cursor
    lea     edx, [rcx - '0']
    cmp     edx, 10
    jb      .add
    or      ecx, LOWER_CASE_BIT
    sub     ecx, 'a'
    cmp     ecx, 'f' - 'a'
    ja      .wrong
    lea     edx, [rcx + 10]
.add:
    shl     eax, 4
    add     eax, edx
    cmp     eax, LAST_CHARACTER
    ja      .wrong
    cmp     cursor, limit
    je      .done
    test    limit, limit
    jns     .next_digit
    cmp     byte [cursor], '}'
    jne     .next_digit
    inc     cursor
    lea     ecx, [rax - FIRST_SURROGATE]
    cmp     ecx, SURROGATES
    jb      .wrong
.done:
    mov     [the_parser + parser.cursor], cursor
    mov     edx, ESCAPE_CHARACTER
    ret

.wrong:
    refuse  rdi, "\x takes two hexadecimal digits, or a character's number as in \x{20ac}"
endproc
