; The units of operands. A value loses its unit when it is read, so $5 + €5 would be 10, and the 5% in
; price*(1-discount) would be 5. After the last file, each expression is refused that does either.
; One that has the constant 100 or 0.01 has seen to its percentages.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/value/unit.inc"
%include "1brc/plan/schedule.inc"
%include "1brc/row/facts.inc"

; In place of a unit: the column has had only zeros and missing values, as in some range, and fits all.
UNIT_ANY equ -1

; operand_units_check: check all terms of the question.
;   fails: with a message
proc operand_units_check
    save    index, current
    cmp     byte [the_plan + plan.as_is], 0
    jne     .done
    xor     index.d, index.d
    each_term current, keys, term, key_count
    invoke  operand_units_of_whole, current
    next_term
    xor     index.d, index.d
    each_term current, subjects, term, subject_count
    invoke  operand_units_of_whole, current
    next_term
    xor     index.d, index.d
    each_term current, tests, condition, test_count
    invoke  operand_units_of_whole, current
    invoke  operand_units_of_whole, &[current + condition.other]
    next_term
.done:
    restore
    ret
endproc

; operand_units_of_whole: check a typed term, if it is derived.
;   in:    rdi = term*
;   fails: with a message
proc operand_units_of_whole
    save    whole=rdi
    cmp     qword [whole + term.left], 0
    je      .done
    call    operand_units_has_hundred
    invoke  operand_units_of, whole, whole, eax
.done:
    restore
    ret
endproc

; operand_units_has_hundred: tell whether a term has the constant 100 or 0.01.
;   in:    rdi = term*, or 0
;   out:   eax = 1 or 0
proc operand_units_has_hundred
    save    self=rdi
    xor     eax, eax
    test    self, self
    jz      .done
    cmp     qword [self + term.step], STEP_VERDICT
    je      .done
    cmp     qword [self + term.step], STEP_CONSTANT
    je      .constant
    invoke  operand_units_has_hundred, [self + term.left]
    test    eax, eax
    jnz     .done
    invoke  operand_units_has_hundred, [self + term.right]
.done:
    restore
    ret

.constant:
    mov     rax, [self + term.arguments]
    mov     rdx, [self + term.arguments + 8]
    mov     rcx, WIDE_ONE / 100
    cmp     rdx, rcx
    jae     .other
    div     rcx
    test    rdx, rdx
    jnz     .other
    cmp     rax, 100 * 100
    je      .found
    cmp     rax, 1
.found:
    sete    al
    movzx   eax, al
    jmp     .done
.other:
    xor     eax, eax
    jmp     .done
endproc

; operand_units_of: find the unit of a term, and check its operations.
;   in:    rdi = term*; rsi = the whole term*; edx = 1 if percentages count as plain numbers
;   out:   rax = the unit; UNIT_NONE for a constant or a test
;   fails: with a message
proc operand_units_of
    save    self=rdi, whole=rsi, is_scaled=edx, left, right
    xor     eax, eax
    cmp     qword [self + term.step], STEP_CONSTANT
    je      .done
    cmp     qword [self + term.step], STEP_VERDICT
    je      .done
    mov     rdi, [self + term.left]
    test    rdi, rdi
    jz      .field
    call    operand_units_of
    cmp     qword [self + term.step], STEP_ARITHMETIC
    jne     .done
    mov     left, rax
    invoke  operand_units_of, [self + term.right], whole, is_scaled.d
    mov     right, rax

    ; In the order of their numbers, a unit comes after UNIT_PLAIN, and that after UNIT_NONE.
    mov     rcx, left
    cmp     rax, rcx
    cmovb   rax, left                   ; the greater of the two,
    cmovb   rcx, right                  ; and the less
    cmp     rax, UNIT_ANY
    je      .done
    cmp     qword [self + term.arguments], OPERATION_MULTIPLY
    je      .product
    ja      .quotient
    cmp     rax, rcx
    je      .done
    lea_string rdi, "%Q: the columns have different units, so they cannot be added or subtracted ", \
                    "(--as-is takes their numbers)"
    cmp     rcx, UNIT_PLAIN
    ja      .refuse
    cmp     rax, UNIT_PERCENT
    jne     .done
    mov     rdx, [self + term.left]     ; but a minus alone is fine
    cmp     qword [rdx + term.step], STEP_CONSTANT
    jne     .percent
    mov     rcx, [rdx + term.arguments]
    or      rcx, [rdx + term.arguments + 8]
    jnz     .percent
.done:
    restore
    ret

    ; A factor may be a rate of exchange, so only a percentage stays what it was.
.product:
    cmp     left, UNIT_PERCENT
    je      .of_percent
    cmp     right, UNIT_PERCENT
    jne     .plain
.of_percent:
    test    rcx, rcx
    jz      .done
    jmp     .percent
.plain:
    mov     eax, UNIT_PLAIN
    jmp     .done
.quotient:
    cmp     right, left
    je      .plain
    cmp     right, UNIT_PERCENT
    je      .percent
    cmp     left, UNIT_PERCENT
    jne     .plain
    mov     rax, left
    jmp     .done
.percent:
    lea_string rdi, "%Q: a column has percentages, and 5%% would count as 5 ", \
                    "(write COLUMN/100 for its share; --as-is takes the number)"
.refuse:
    invoke  error_fatal, rdi, [whole + term.name], [whole + term.name_size]

.field:
    invoke  facts_of_pick, [self + term.pick]
    mov     rcx, [rax + facts.most + FACT_UNIT * 8]
    test    rcx, rcx
    cmovz   rcx, [rax + facts.most + FACT_PLAIN * 8] ; which is UNIT_PLAIN
    mov     rax, UNIT_ANY
    test    rcx, rcx
    cmovnz  rax, rcx
    cmp     rax, UNIT_PERCENT
    jne     .done
    test    is_scaled.d, is_scaled.d
    jnz     .plain
    jmp     .done
endproc
