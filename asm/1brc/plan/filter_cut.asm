; Finding where a test ends. The first operator ends its column, so the text may hold any character:
;
;   title=War and Peace and year>1860 or author="A or B=C" or sold>$printed
;   └─────────────────┘     └───────┘    └───────────────┘    └───────────┘

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/value/numeral.inc"
%include "1brc/plan/filter_cut.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/operator.inc"
%include "1brc/plan/term.inc"

struc conjunction
    .text: resb 6                       ; a string
    .size: resb 1
    .join: resb 1
endstruc

%macro list_conjunction 2
    %strlen %%size %1
    istruc  conjunction
        at conjunction.text, db %1
        at conjunction.size, db %%size
        at conjunction.join, db %2
    iend
%endmacro

section .rodata
filter_conjunctions:
    list_conjunction " and ", JOIN_AND
    list_conjunction " or ", JOIN_OR
    list_conjunction "&&", JOIN_AND
    list_conjunction "||", JOIN_OR
    db      0

; filter_match_join: match a conjunction, in any letter case, that an operator follows somewhere.
;   in:    rdi = a place in a string, which is kept
;   out:   eax = its JOIN, or JOIN_NONE; rsi = after it; rdx = where that operator starts
proc filter_match_join
    alias   known, r8
    lea     known, [filter_conjunctions - conjunction_size]
.next_conjunction:
    add     known, conjunction_size
    xor     eax, eax
    cmp     [known + conjunction.text], al
    je      .done
    xor     esi, esi
.next_byte:
    mov     cl, [rdi + rsi]
    lea     edx, [rcx - 'A']
    cmp     dl, 'Z' - 'A'
    ja      .is_small
    or      cl, LOWER_CASE_BIT
.is_small:
    cmp     cl, [known + conjunction.text + rsi]
    jne     .next_conjunction
    inc     esi
    cmp     sil, [known + conjunction.size]
    jb      .next_byte

    add     rsi, rdi
    call    operator_find
    mov     rdx, rax
    test    rax, rax
    jz      .done
    movzx   eax, byte [known + conjunction.join]
.done:
    ret
endproc

; filter_end_bare: find the end of a text without quotes. Of several conjunctions before the
; next operator, the last one counts. In a pattern, neither may lie within a piece.
;   in:    rdi = the end of its operator; esi = 1 for a pattern, else 0
;   out:   rdi = the end of the text; eax = the JOIN that follows it; rsi = the next test
proc filter_end_bare
    save    is_pattern=esi, end, join, next, limit
.forget:
    xor     join.d, join.d
    mov     limit, -1
.next_piece:
    cmp     rdi, limit
    je      .joined
    ja      .forget
    cmp     byte [rdi], 0
    je      .last
    call    filter_match_join
    test    eax, eax
    jz      .advance
    mov     end, rdi
    mov     join.d, eax
    mov     next, rsi
    mov     limit, rdx
.advance:
    lea     rax, [rdi + 1]
    test    is_pattern.d, is_pattern.d
    jz      .passed
    call    operator_pass_piece
.passed:
    mov     rdi, rax
    jmp     .next_piece

.joined:
    lea     rdi, [end + 1]
.drop_blank:
    dec     rdi
    cmp     byte [rdi - 1], ' '
    je      .drop_blank
.last:
    mov     eax, join.d
    mov     rsi, next
    restore
    ret
endproc

; filter_end_closed: find the first closing quote or brace after which a test may end.
;   in:    rdi = the opening one; sil = the closing one; edx = 0 unless that must be the first
;          without a backslash before it
;   out:   as filter_end_bare; but rdi = 0 if there is none
proc filter_end_closed
    save    cursor=rdi, closer=rsi, only_first=edx
.next_byte:
    inc     cursor
    movzx   edi, byte [cursor]
    test    edi, edi
    jz      .done
    cmp     dil, closer.b
    jne     .next_byte
    mov     rdi, cursor
.next_blank:
    inc     rdi
    call    filter_match_join
    test    eax, eax
    jnz     .closed
    cmp     byte [rdi], ' '
    je      .next_blank
    cmp     byte [rdi], 0
    je      .closed
    cmp     byte [cursor - 1], BACKSLASH
    je      .next_byte
    test    only_first.d, only_first.d
    jz      .next_byte
    xor     edi, edi
    jmp     .done
.closed:
    lea     rdi, [cursor + 1]
.done:
    restore
    ret
endproc

; filter_cut_right: note a test's operator, and find what follows it. Nothing else changes, and
; .text still lies in the string.
;   in:    rdi = a zeroed condition*, with its term; rsi = the end of its operator; rdx = operator*;
;          rcx = a routine (those first two) -> 1 if .typed, which has a $, is arithmetic
;   out:   rax = the next test, if condition.join says that there is one
proc filter_cut_right
    save    self=rdi, after=rsi, is_sum=rcx, text, size, next
    mov     [self + condition.operator], rdx
    movzx   eax, word [rdx + operator.outcomes]
    mov     [self + condition.outcomes], ax ; and .is_negated
    movzx   eax, byte [rdx + operator.is_pattern]
    mov     [self + condition.pattern], rax ; until bounds_read compiles it
    lea     text, [after - 1]
.skip_blank:
    inc     text
    movzx   esi, byte [text]
    cmp     esi, ' '
    je      .skip_blank
    cmp     esi, TAB
    je      .skip_blank
    mov     [self + condition.typed], text
    cmp     esi, '$'
    jne     .no_sum
    invoke  is_sum, self, after
    test    eax, eax
    jnz     .sum
    mov     esi, '$'
.no_sum:
    ; A search for "level":"err" needs its outer quotes, or it would find "level":"error" too.
    movzx   edx, byte [self + condition.outcomes]
    and     edx, OUTCOME_CONTAINS
    cmp     esi, QUOTE
    je      .closed
    cmp     esi, "'"
    je      .closed
    mov     esi, '}'
    cmp     qword [self + condition.pattern], 0
    jne     .bare
    cmp     byte [text], '$'
    jne     .bare
    cmp     byte [text + 1], '{'
    jne     .bare
    xor     edx, edx
.closed:
    invoke  filter_end_closed, text, rsi, rdx
    test    rdi, rdi
    jz      .bare
    mov     byte [self + condition.is_quoted], 1
    jmp     .has_end
.bare:
    invoke  filter_end_bare, after, [self + condition.pattern]
.has_end:
    mov     [self + condition.join], al
    mov     next, rsi
    sub     rdi, text
    mov     size.d, 0
    cmova   size, rdi
    mov     [self + condition.typed_size], size

    cmp     byte [self + condition.is_quoted], 0
    je      .maybe_column
    inc     text
    sub     size, 2
    cmp     byte [text - 1], '$'
    je      .column
.keep:
    mov     [self + condition.text], text
    mov     [self + condition.text_size], size
    mov     rax, next
    restore
    ret

.maybe_column:
    cmp     qword [self + condition.pattern], 0
    jne     .keep
    invoke  filter_is_column, text, size
    test    eax, eax
    jnz     .column
    test    byte [self + condition.outcomes], OUTCOME_CONTAINS
    jnz     .keep
    invoke  filter_has_operand, text, size
    test    eax, eax
    jz      .keep
    invoke  is_sum, self, after
    test    eax, eax
    jz      .keep
    jmp     .has_column
.column:
    inc     text
    dec     size
.has_column:
    mov     byte [self + condition.bound], BOUND_COLUMN
    mov     byte [self + condition.zones], ZONES_NONE
    jmp     .keep

.sum:
    invoke  filter_end_bare, after, 0
    mov     [self + condition.join], al
    mov     next, rsi
    mov     size, rdi
    sub     size, text
    mov     [self + condition.typed_size], size
    jmp     .has_column
endproc

; filter_is_column: tell whether a bare text is like $name, $3, $-1 or $\1, and not like $5.99.
;   in:    rdi = the text; rsi = its size
;   out:   eax = 1 or 0
proc filter_is_column
    save    text=rdi, size=rsi
    frame   term_size
    xor     eax, eax
    cmp     size, 2
    jb      .done
    cmp     byte [text], '$'
    jne     .done
    cmp     byte [text + 1], BACKSLASH
    sete    al
    je      .done
    invoke  word_is_plain, &[text + 1], 1
    test    eax, eax
    jnz     .done
    invoke  term_read, rsp, &[text + 1], &[size - 1]
    test    eax, eax
    setz    al
    cmp     qword [rsp + term.number], WHOLE_LINE ; $0 is an amount
    setne   cl
    and     al, cl
    movzx   eax, al
.done:
    restore
    ret
endproc

; filter_has_operand: tell whether a bare text starts with a number, a minus or a bracket, and has a
; $name after a sign, as 2*$cost and ($a+b)/2 do.
;   in:    rdi = the text; rsi = its size
;   out:   eax = 1 or 0
proc filter_has_operand
    xor     eax, eax
    movzx   ecx, byte [rdi]
    sub     ecx, '('
    cmp     ecx, '9' - '('
    ja      .done
    dec     rsi
.previous_byte:
    dec     rsi
    jle     .done
    cmp     byte [rdi + rsi], '$'
    jne     .previous_byte
    cmp     byte [rdi + rsi - 1], '0'   ; the signs and the blanks are below the digits
    jae     .previous_byte
    cmp     byte [rdi + rsi + 1], '9'
    jbe     .previous_byte
    inc     eax
.done:
    ret
endproc
