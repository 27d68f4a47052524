; The words and signs of expressions, and the fields that they name.

%include "include/macros.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/formula_text.inc"
%include "1brc/plan/operator.inc"

; A name with signs in it is known without braces if it has at most so many bytes.
LONGEST_BARE_NAME equ 100

constant formula_signs, 8
    dq      SIGNS

; formula_peek: pass any blanks, and look at the next byte.
;   in:    rdi = parser*
;   out:   eax = that byte; 0 at the limit
proc formula_peek
    dec     qword [rdi + parser.cursor]
.next_byte:
    inc     qword [rdi + parser.cursor]
    mov     rcx, [rdi + parser.cursor]
    xor     eax, eax
    cmp     rcx, [rdi + parser.limit]
    jae     .done
    mov     al, [rcx]
    cmp     al, ' '
    je      .next_byte
    cmp     al, TAB
    je      .next_byte
.done:
    ret
endproc

; formula_has_signs: tell whether a text starts with $, or has a sign of arithmetic.
;   in:    rdi, rsi = its start and its end, which differ
;   out:   eax = 1 or 0
proc formula_has_signs
    mov     eax, 1
    cmp     byte [rdi], '$'
    je      .done
.next_byte:
    is_sign rdi
    jc      .done
    inc     rdi
    cmp     rdi, rsi
    jb      .next_byte
    xor     eax, eax
.done:
    ret
endproc

; formula_is_no_name: tell whether a text has a *, a +, a ${, a - or / before a $, a / before a digit,
; or a sign of a test.
;   in:    rdi, rsi = its start and its end, which differ
;   out:   eax = 1 or 0
proc formula_is_no_name
    mov     eax, 1
.next_byte:
    movzx   ecx, word [rdi]
    cmp     cl, '*'
    je      .done
    cmp     cl, '+'
    je      .done
    cmp     ecx, "${"
    je      .done
    cmp     ecx, "-$"
    je      .done
    cmp     ecx, "/$"
    je      .done
    lea     edx, [rcx - '<']            ; the bytes < = > are neighbours
    cmp     dl, '>' - '<'
    jbe     .done
    cmp     cl, '~'
    je      .done
    cmp     cl, '/'
    jne     .advance
    sub     ch, '0'
    cmp     ch, 9
    jbe     .done
.advance:
    inc     rdi
    cmp     rdi, rsi
    jb      .next_byte
    xor     eax, eax
.done:
    ret
endproc

; formula_word: measure the word at the cursor. It ends at the first sign, unless a field's name goes
; on beyond that, as unit-price and Price (USD) do. Then it is the longest such name.
;   in:    rdi = parser*
;   out:   rax = its size, with any $ and braces; edx = a WORD
proc formula_word
    save    self=rdi, start, limit, end, word_start
    mov     start, [self + parser.cursor]
    mov     limit, [self + parser.limit]
    mov     end, start
    cmp     start, limit
    je      .bare
    cmp     word [start], "${"
    je      .braces
    invoke  formula_long_name, self, start
    mov     edx, WORD_NAME
    test    rax, rax
    jnz     .has_end
    mov     word_start, start
    cmp     byte [start], '$'
    jne     .check_end
    inc     word_start
    invoke  formula_long_name, self, word_start
    mov     edx, WORD_DOLLAR
    test    rax, rax
    jnz     .has_end
    mov     end, word_start
    cmp     byte [end], '-'             ; as in $-1
    je      .next_byte
    jmp     .check_end

.next_byte:
    inc     end
.check_end:
    cmp     end, limit
    jae     .at_limit
    is_sign end
    jnc     .next_byte

    ; The sign in 1e-3 is the number's.
    cmp     end, start
    je      .bare
    cmp     byte [start], '9'
    ja      .ended
    cmp     byte [start], '.'
    jb      .ended
    mov     al, [end - 1]
    or      al, LOWER_CASE_BIT
    cmp     al, 'e'
    jne     .ended
    cmp     byte [end - 2], '9'
    ja      .ended
    cmp     byte [end], '-'
    je      .next_byte
    cmp     byte [end], '+'
    je      .next_byte
.at_limit:
    cmp     end, limit
    cmova   end, limit
.ended:
    mov     edx, WORD_DOLLAR
    cmp     word_start, start
    jne     .measure
.bare:
    mov     edx, WORD_BARE
.measure:
    mov     rax, end
.has_end:
    sub     rax, start
    restore
    ret

.braces:
    inc     end
    cmp     end, limit
    je      .bare
    cmp     byte [end - 1], '}'
    jne     .braces
    jmp     .bare
endproc

; formula_long_name: find the longest name of a field that starts somewhere, has a sign or starts
; with $, and ends where a word can.
;   in:    rdi = parser*; rsi = the start
;   out:   rax = its end, or 0 if there is none
proc formula_long_name
    save    self=rdi, start=rsi, end
    cmp     qword [self + parser.heading], 0
    je      .none
    lea     end, [start + LONGEST_BARE_NAME]
    cmp     end, [self + parser.limit]
    cmova   end, [self + parser.limit]
    inc     end
.shorten:
    dec     end
    cmp     end, start
    jbe     .none
    cmp     end, [self + parser.limit]
    je      .may_end
    is_sign end
    jnc     .shorten
.may_end:
    invoke  formula_has_signs, start, end
    test    eax, eax
    jz      .done
    mov     rsi, end
    sub     rsi, start
    invoke  name_trim, start, rsi
    invoke  heading_find_name, rax, rdx, [self + parser.heading]
    cmp     edx, LOCATED_NOWHERE
    je      .shorten
    mov     rax, end
.done:
    restore
    ret

.none:
    xor     eax, eax
    jmp     .done
endproc

; formula_scan: see whether a text is a test: whether it has an operator outside all brackets and braces.
;   in:    rdi, rsi = its start and its end
;   out:   eax = 1 or 0; rdx = the first ) that has no (, or else the end
proc formula_scan
    alias   cursor, rdx
    alias   depth,  r8
    xor     eax, eax
    xor     depth.d, depth.d
    lea     cursor, [rdi - 1]
.next_byte:
    inc     cursor
    cmp     cursor, rsi
    jae     .at_end
    movzx   ecx, word [cursor]
    cmp     ecx, "${"
    je      .in_braces
    cmp     cl, '('
    je      .opens
    cmp     cl, ')'
    je      .closes
    test    depth, depth
    jnz     .next_byte
    cmp     cl, '~'
    je      .operator
    sub     cl, '<'                     ; the bytes < = > are neighbours
    cmp     cl, '>' - '<'
    ja      .next_byte
.operator:
    mov     eax, 1
    jmp     .next_byte
.opens:
    inc     depth
    jmp     .next_byte
.closes:
    dec     depth
    jns     .next_byte
    ret

.in_braces:
    inc     cursor
    cmp     cursor, rsi
    jae     .at_end
    cmp     byte [cursor], '}'
    jne     .in_braces
    jmp     .next_byte
.at_end:
    mov     cursor, rsi
    ret
endproc

; formula_operator: find the operator of a test.
;   in:    rdi = the start of a text that has one
;   out:   rax = where it starts; CF is set if the sign of another follows it, as in ==
proc formula_operator
    call    operator_find
    test    byte [rcx + operator.is_pattern], 1
    jnz     .done
    mov     cl, [rdx]
    cmp     cl, '~'
    stc
    je      .done
    sub     cl, '<'
    cmp     cl, '>' - '<' + 1
.done:
    ret
endproc

; formula_is_field: tell whether a term names a field, and note what it uses if so. Where a field
; has all of its text as a name, it loses its suffix.
;   in:    rdi = parser*; rsi = term*
;   out:   eax = 1 or 0
proc formula_is_field
    save    self=rdi, asked=rsi, first
    mov     first, [self + parser.heading]
    test    first, first
    jz      .by_looks
    invoke  term_is_literal, asked, first
    test    eax, eax
    jz      .as_read
    invoke  term_as_name, asked
.as_read:
    cmp     qword [asked + term.number], 0
    jne     .numbered
    invoke  term_locate, asked, first
    xor     eax, eax
    cmp     edx, LOCATED_NOWHERE
    je      .done
.named:
    mov     eax, USES_FIELD | USES_NAME
.note:
    or      [self + parser.uses], rax
    mov     eax, 1
.done:
    restore
    ret

.numbered:
    mov     eax, USES_FIELD
    mov     ecx, USES_LINE
    cmp     qword [asked + term.number], WHOLE_LINE
    cmove   eax, ecx
    jmp     .note
.by_looks:
    cmp     qword [asked + term.number], 0
    jne     .numbered
    xor     eax, eax
    cmp     [asked + term.step], rax
    jne     .done
    mov     rdi, [asked + term.name]
    mov     first, [asked + term.name_size]
    add     first, rdi
    invoke  formula_scan, rdi, first
    mov     ecx, eax
    xor     eax, eax
    test    ecx, ecx
    jnz     .done
    invoke  formula_has_signs, [asked + term.name], first
    xor     eax, 1
    jz      .done
    jmp     .named
endproc
