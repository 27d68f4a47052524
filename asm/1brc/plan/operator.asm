; The operators of tests.

%include "include/macros.inc"
%include "1brc/plan/operator.inc"

%macro list_operator 3-4 0
    istruc  operator
        at operator.text,       db %1
        at operator.outcomes,   db %2
        at operator.is_negated, db -%3
        at operator.is_pattern, db %4
    iend
%endmacro

section .rodata
; The long ones come first.
operators:
    list_operator "!=~", OUTCOME_CONTAINS, 1, 1
    list_operator "=~", OUTCOME_CONTAINS, 0, 1
    list_operator "!=", OUTCOME_EQUAL, 1
    list_operator "<=", OUTCOME_LESS | OUTCOME_EQUAL, 0
    list_operator ">=", OUTCOME_GREATER | OUTCOME_EQUAL, 0
    list_operator "!~", OUTCOME_CONTAINS, 1
    list_operator "=", OUTCOME_EQUAL, 0
    list_operator "<", OUTCOME_LESS, 0
    list_operator ">", OUTCOME_GREATER, 0
    list_operator "~", OUTCOME_CONTAINS, 0
    db      0

; operator_find: find the first operator in a string that is not within ${ }.
;   in:    rdi = the string, which is kept
;   out:   rax = where it starts, or 0 if there is none; rdx = where it ends; rcx = operator*
;   keeps: all but those and r11
proc operator_find
    alias   cursor, rax
    alias   known,  rcx
    lea     cursor, [rdi - 1]
.next_byte:
    inc     cursor
    cmp     byte [cursor], 0
    je      .none
    cmp     word [cursor], "${"
    je      .braces
.compare:
    lea     known, [operators - operator_size]
.next_operator:
    add     known, operator_size
    mov     r11d, [known + operator.text]
    test    r11b, r11b
    jz      .next_byte
    mov     rdx, cursor
.next_sign:
    cmp     r11b, [rdx]
    jne     .next_operator
    inc     rdx
    shr     r11d, 8
    jnz     .next_sign
    ret

.none:
    xor     eax, eax
    ret

.braces:
    mov     rdx, cursor
.next_in_braces:
    inc     rdx
    cmp     byte [rdx], 0
    je      .compare
    cmp     byte [rdx], '}'
    jne     .next_in_braces
    mov     cursor, rdx
    jmp     .next_byte
endproc

; operator_pass_piece: pass a byte of a pattern, or all of the escape, the class or the group that
; starts there. No comma or conjunction within those ends the pattern.
;   in:    rdi = a place in a string, before its end
;   out:   rax = after the piece, or the string's end
;   keeps: all but that, rcx, rdx and r11
proc operator_pass_piece
    alias   cursor, rax
    alias   depth,  rdx
    alias   first,  r11                 ; the first member of the class at hand, or 0
    mov     cursor, rdi
    xor     depth.d, depth.d
    xor     first.d, first.d
.next_byte:
    movzx   ecx, byte [cursor]
    test    ecx, ecx
    jz      .done
    inc     cursor
    cmp     ecx, BACKSLASH
    je      .escape
    test    first, first
    jnz     .in_class
    cmp     ecx, '['
    je      .class
    sub     ecx, '('
    cmp     ecx, ')' - '('
    ja      .advance
    neg     ecx
    lea     depth.d, [depth + rcx * 2 + 1]
.advance:
    test    depth.d, depth.d
    jg      .next_byte
    test    first, first
    jnz     .next_byte
.done:
    ret

.escape:
    cmp     byte [cursor], 1
    sbb     cursor, -1
    jmp     .advance
.class:
    lea     first, [cursor + 1]
    cmp     byte [cursor], '^'
    cmovne  first, cursor
    jmp     .next_byte
.in_class:
    cmp     word [cursor - 1], "[:"
    je      .named
    cmp     ecx, ']'
    jne     .next_byte
    dec     cursor
    cmp     cursor, first
    lea     cursor, [cursor + 1]
    je      .next_byte
    xor     first.d, first.d
    jmp     .advance

    ; The ] of [:alpha:] closes nothing.
.named:
    mov     rcx, cursor
.next_letter:
    inc     rcx
    cmp     byte [rcx], '^'
    jge     .next_letter
    cmp     byte [rcx], ':'
    jne     .next_byte
    cmp     byte [rcx + 1], ']'
    jne     .next_byte
    lea     cursor, [rcx + 2]
    jmp     .next_byte
endproc
