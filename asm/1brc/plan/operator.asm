; The operators of tests.

%include "include/macros.inc"
%include "1brc/plan/operator.inc"

%macro list_operator 3
    istruc  operator
        at operator.text,       db %1
        at operator.outcomes,   db %2
        at operator.is_negated, db -%3
    iend
%endmacro

section .rodata
; The long ones come first.
operators:
    list_operator "!=", OUTCOME_EQUAL, 1
    list_operator "<=", OUTCOME_LESS | OUTCOME_EQUAL, 0
    list_operator ">=", OUTCOME_GREATER | OUTCOME_EQUAL, 0
    list_operator "!~", OUTCOME_CONTAINS, 1
    list_operator "=", OUTCOME_EQUAL, 0
    list_operator "<", OUTCOME_LESS, 0
    list_operator ">", OUTCOME_GREATER, 0
    list_operator "~", OUTCOME_CONTAINS, 0
    db      0

; operator_find: find the first operator in a string.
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
    lea     known, [operators - operator_size]
.next_operator:
    add     known, operator_size
    movzx   r11d, word [known + operator.text]
    test    r11b, r11b
    jz      .next_byte
    cmp     r11b, [cursor]
    jne     .next_operator
    lea     rdx, [cursor + 1]
    shr     r11d, 8
    jz      .found
    cmp     r11b, [rdx]
    jne     .next_operator
    inc     rdx
.found:
    ret

.none:
    xor     eax, eax
    ret
endproc
