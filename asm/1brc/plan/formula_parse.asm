; Parsing a term, by recursive descent:
;
;   term      a field | a test | term ":" suffix | sum
;   sum       product { "+" product | "-" product }
;   product   operand { "*" operand | "/" operand }
;   operand   "-" operand | "(" test ")" | "(" sum ")" | "${" term "}" | "$" column | number | name
;
; Each routine takes a parser*. Those that read at its cursor give a node, or 0 after a fault.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/value/exact.inc"
%include "1brc/value/problem.inc"
%include "1brc/plan/formula_text.inc"
%include "1brc/plan/groups.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/rivals.inc"

%defstr SIZE_TEXT MAX_FORMULA_SIZE

; formula_settle: make a term a field, with any suffix, or else derive it from others.
;   in:    rdi = parser*, whose cursor and limit are kept; rsi = a term* that has been read
;   out:   eax = 1, or 0 after a fault; without a .fault if the term is just a name that no field has
proc formula_settle
    save    self=rdi, asked=rsi, cursor, limit, start, end
    mov     cursor, [self + parser.cursor]
    mov     limit, [self + parser.limit]
    inc     qword [self + parser.depth]
    invoke  formula_is_field, self, asked
    mov     start, [asked + term.name]
    mov     end, [asked + term.name_size]
    add     end, start
    test    eax, eax
    jnz     .field
    mov     [self + parser.cursor], start
    mov     [self + parser.limit], end
    cmp     qword [asked + term.name_size], MAX_FORMULA_SIZE
    ja      .too_long
    cmp     qword [self + parser.depth], MAX_FORMULA_DEPTH + 1
    ja      .too_deep
    invoke  formula_scan, start, end
    test    rax, rax
    jnz     .test
    cmp     qword [asked + term.step], STEP_NONE
    jne     .suffix

    cmp     qword [self + parser.is_open], 0
    jne     .maybe_member
    invoke  formula_has_signs, start, end
    test    eax, eax
    jz      .done
.sum:
    invoke  formula_whole_sum, self
    test    rax, rax
    jz      .done
.has_sum:
    cmp     qword [rax + term.left], 0
    je      .adopt
    push    rax
    invoke  rivals_offer, self, start, end
    pop     rax
.adopt:
    test    rax, rax
    jz      .done
    invoke  formula_adopt, asked, rax
    mov     eax, 1
.done:
    dec     qword [self + parser.depth]
    mov     [self + parser.cursor], cursor
    mov     [self + parser.limit], limit
    restore
    ret

    ; A later row may have user-agent. So such a text is arithmetic only if its operands are known,
    ; and it is not in braces.
.maybe_member:
    invoke  formula_is_no_name, start, end
    test    eax, eax
    jnz     .sum
    push    qword [self + parser.node_count]
    push    qword [self + parser.rival_count]
    dec     qword [self + parser.is_open]
    xor     eax, eax
    cmp     start, [self + parser.braced]
    je      .tried
    invoke  formula_has_signs, start, end
    test    eax, eax
    jz      .tried
    invoke  formula_whole_sum, self
.tried:
    inc     qword [self + parser.is_open]
    pop     rdx
    pop     rcx
    test    rax, rax
    jnz     .has_sum
    mov     [self + parser.node_count], rcx
    mov     [self + parser.rival_count], rdx
    mov     [self + parser.fault], rax
    or      qword [self + parser.uses], USES_FIELD | USES_NAME
    inc     eax
    jmp     .done

.field:
    cmp     qword [asked + term.step], STEP_NONE
    je      .done
    cmp     qword [asked + term.number], 0
    jne     .done
    invoke  rivals_offer, self, start, end
    mov     eax, 1
    jmp     .done
.test:
    invoke  formula_test, self, end
    jmp     .adopt
.suffix:
    invoke  rivals_offer, self, start, end
    invoke  formula_term, self, start, [asked + term.base_size]
    test    rax, rax
    jz      .done
    cmp     qword [rax + term.step], STEP_NONE
    jne     .derived
    cmp     start, [rax + term.name]
    jne     .derived
    dec     qword [self + parser.node_count]  ; it is a field after all
    mov     eax, 1
    jmp     .done
.derived:
    mov     [asked + term.left], rax
    mov     rax, [asked + term.name_size]
    mov     [asked + term.base_size], rax
    mov     eax, 1
    jmp     .done
.too_long:
    fault_at &[start + MAX_FORMULA_SIZE], "the limit of ", SIZE_TEXT, " bytes is passed"
    jmp     .done
.too_deep:
    invoke  formula_too_deep, self
    jmp     .done
endproc

; formula_term: make a node of some text, as a term.
;   in:    rdi = parser*; rsi = the text; rdx = its size
;   out:   rax = the node, or 0 after a fault; as formula_settle, that may be without a .fault
proc formula_term
    save    self=rdi, text=rsi, size=rdx, made
    call    formula_node
    jz      .done
    mov     made, rax
    invoke  term_read, made, text, size
    test    eax, eax
    js      .blank
    invoke  groups_take, made
    invoke  formula_settle, self, made
    test    eax, eax
    cmovnz  rax, made
.done:
    restore
    ret

.blank:
    fault_at text, "a column must come"
    jmp     .done
endproc

; formula_column: the same for an operand, where a name that no field has is a fault. One with a
; colon is not: that is more likely a wrong suffix, such as day:0-3.
;   in:    as formula_term
proc formula_column
    save    self=rdi, text=rsi, size=rdx
    call    formula_term
    test    rax, rax
    jnz     .done
    cmp     [self + parser.fault], rax
    jne     .done
    invoke  text_find, text, size, ':'
    sub     rax, size
    mov     eax, 0
    jnz     .done
    invoke  name_trim, text, size
    mov     [self + parser.place_size], rdx
    fault_at rax, "there is no column '%Q'"
.done:
    restore
    ret
endproc

; formula_test: read a test, but judge only its first column and operator. Its node has its text as
; a name, and is its own .left, until values_read_tests gives it conditions.
;   in:    rdi = parser*; rsi = its end, where the cursor is left
proc formula_test
    save    self=rdi, end=rsi, start, sign
    mov     start, [self + parser.cursor]
    mov     [self + parser.cursor], end
    invoke  formula_operator, start
    mov     sign, rax
    jc      .no_operator
    sub     rax, start
    mov     sign, [self + parser.node_count]
    invoke  formula_column, self, start, rax
    test    rax, rax
    jz      .done
    mov     [self + parser.node_count], sign
    invoke  formula_note_columns, self, start, end, &[formula_note_column]
    invoke  formula_node, self
    mov     qword [rax + term.step], STEP_VERDICT
    mov     [rax + term.left], rax
    mov     [rax + term.name], start
    sub     end, start
    mov     [rax + term.name_size], end
.done:
    restore
    ret

.no_operator:
    fault_at sign, "one of = != < <= > >= ~ !~ =~ !=~ must come"
    jmp     .done
endproc

; formula_note_column: note what a further column of a test uses. Its faults are left to values_read_tests.
;   in:    as formula_term
proc formula_note_column
    save    self=rdi, count
    mov     count, [self + parser.node_count]
    call    formula_term
    mov     [self + parser.node_count], count
    mov     qword [self + parser.fault], 0
    restore
    ret
endproc

; formula_whole_sum: read a sum that has a column, up to the limit.
;   in:    rdi = parser*
proc formula_whole_sum
    save    self=rdi, uses, root, start
    xor     uses.d, uses.d
    xchg    uses, [self + parser.uses]
    mov     start, [self + parser.cursor]
    invoke  formula_chain, self, OPERATION_ADD
    test    rax, rax
    jz      .done
    mov     root, rax
    invoke  formula_peek, self
    test    eax, eax
    jnz     .no_operator
    mov     rax, root
    cmp     qword [self + parser.uses], 0
    jne     .done
    fault_at start, "a bare number is a constant, so a column such as $3 must come"
.done:
    or      [self + parser.uses], uses
    restore
    ret

.no_operator:
    fault_at [self + parser.cursor], "one of + - * / must come"
    jmp     .done
endproc

; formula_chain: read a sum or a product.
;   in:    rdi = parser*; esi = OPERATION_ADD or OPERATION_MULTIPLY
proc formula_chain
    save    self=rdi, level=esi, left, operation
    xor     left.d, left.d
.next_operand:
    lea     rax, [formula_chain]
    lea     rcx, [formula_operand]
    cmp     level.d, OPERATION_ADD
    cmovne  rax, rcx
    invoke  rax, self, OPERATION_MULTIPLY
    test    rax, rax
    jz      .done
    test    left, left
    jz      .has_left
    invoke  formula_operation, self, operation, left, rax
    test    rax, rax
    jz      .done
.has_left:
    mov     left, rax
    invoke  formula_peek, self
    inc     qword [self + parser.cursor]
    %macro follows 2
        mov     operation.d, %2
        cmp     eax, %1
        je      .next_operand
    %endmacro
    cmp     level.d, OPERATION_ADD
    jne     .product
    follows '+', OPERATION_ADD
    follows '-', OPERATION_SUBTRACT
.product:
    follows '*', OPERATION_MULTIPLY
    follows '/', OPERATION_DIVIDE
    dec     qword [self + parser.cursor]
    mov     rax, left
.done:
    restore
    ret
endproc

; formula_operand: read an operand.
;   in:    rdi = parser*
proc formula_operand
    save    self=rdi, start, size
    call    formula_peek
    mov     start, [self + parser.cursor]
    invoke  formula_word, self
    mov     size, rax
    add     [self + parser.cursor], rax
    test    rax, rax
    jz      .no_word
    cmp     word [start], "${"
    je      .braces
    cmp     edx, WORD_NAME
    je      .column
    ja      .after_dollar
    invoke  exact_parse, start, &[start + size]
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    je      .column
    test    ecx, ecx
    jnz     .misfit
    invoke  formula_constant, self, rax, rdx
.done:
    restore
    ret

.braces:
    cmp     byte [start + size - 1], '}'
    jne     .open_brace
    lea     rax, [start + 2]
    mov     [self + parser.braced], rax
    mov     start, rax
    sub     size, 3
    jmp     .whole_column
.after_dollar:
    inc     start
    dec     size
.column:
    invoke  rivals_offer_longer, self, start
.whole_column:
    invoke  formula_column, self, start, size
    jmp     .done
.no_word:
    invoke  formula_group, self
    jmp     .done
.open_brace:
    fault_at &[start + size], "a } must come"
    jmp     .done
.misfit:
    fault_at start, "a constant with at most 19 digits before its point and 18 after it must come"
    jmp     .done
endproc

; formula_group: read an operand that starts with a minus or a bracket.
;   in:    rdi = parser*
proc formula_group
    save    self=rdi, inner
    inc     qword [self + parser.depth]
    call    formula_peek
    cmp     eax, '-'
    je      .opened
    cmp     eax, '('
    jne     .no_operand
.opened:
    cmp     qword [self + parser.depth], MAX_FORMULA_DEPTH + 1
    ja      .too_deep
    inc     qword [self + parser.cursor]
    cmp     eax, '-'
    je      .negative
    invoke  formula_scan, [self + parser.cursor], [self + parser.limit]
    lea     rcx, [formula_test]
    test    rax, rax
    jnz     .read
    lea     rcx, [formula_chain]
    mov     edx, OPERATION_ADD
.read:
    invoke  rcx, self, rdx
    test    rax, rax
    jz      .done
    mov     inner, rax
    invoke  formula_peek, self
    cmp     eax, ')'
    jne     .unclosed
    inc     qword [self + parser.cursor]
    mov     rax, inner
.done:
    dec     qword [self + parser.depth]
    restore
    ret

.negative:
    invoke  formula_constant, self, 0, 0
    test    rax, rax
    jz      .done
    mov     inner, rax
    invoke  formula_operand, self
    test    rax, rax
    jz      .done
    invoke  formula_operation, self, OPERATION_SUBTRACT, inner, rax
    jmp     .done
.no_operand:
    fault_at [self + parser.cursor], "a column or a number must come"
    jmp     .done
.unclosed:
    fault_at [self + parser.cursor], "a ) must come"
    jmp     .done
.too_deep:
    invoke  formula_too_deep, self
    jmp     .done
endproc
