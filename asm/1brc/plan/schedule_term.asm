; Listing the steps that make a term's column. Each is there once, so terms share whatever they have
; in common. For -a 'sum:p*(1-d),sum:p*(1-d)*t':
;
;   number p    constant 1    number d    1 - d    p * that    number t    that * t
;
; A column is converted where the next step takes another type. All routines but the first take a
; term*, and the condition* whose side it is or 0. They give a column, or fail with a usage error.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/plan/schedule.inc"

; schedule_is_made: tell whether a step makes a term as numbers, so that it has no text of its own.
;   in:    rdi = term*
;   out:   the zero flag, set if so
;   keeps: all but rax and r11
proc schedule_is_made
    save    rdi
    mov     rdi, [rdi + term.step]
    cmp     rdi, STEP_NONE + 1
    jb      .done
    call    step_kind_at
    cmp     dword [rax + step_kind.type], TYPE_NUMBER
.done:
    restore
    ret
endproc

; schedule_texts: give a term the column of its texts.
proc schedule_texts
    save    self=rdi
    call    schedule_column
    invoke  schedule_is_made, self, rsi, rax
    mov     rax, rdx
    jne     .has_texts
    invoke  schedule_derive, STEP_SPELL, rdx, 0, 0
.has_texts:
    mov     [self + term.column], rax
    restore
    ret
endproc

; schedule_operand: give the column of a term's numbers.
proc schedule_operand
    save    self=rdi, check=rsi
    call    schedule_column
    invoke  schedule_is_made, self, rsi, rax
    mov     rax, rdx
    je      .done
    invoke  schedule_derive, STEP_NUMBER, rdx, 0, 0
    invoke  schedule_watch, rax, check
.done:
    restore
    ret
endproc

; schedule_watch: guard a column of numbers that were read, and look at their decimal marks.
;   in:    rdi = the column; rsi = condition* or 0
;   out:   rax = the column
proc schedule_watch
    save    numbers=rdi
    call    schedule_guard
    invoke  schedule_marks, numbers
    mov     qword [rax + step.arguments], 1
    mov     rax, numbers
    restore
    ret
endproc

; schedule_column: give the column that a term stands for, of whatever type.
proc schedule_column
    mov     rdx, [rdi + term.step]
    cmp     edx, STEP_ARITHMETIC
    je      schedule_arithmetic
    cmp     edx, STEP_CONSTANT
    je      schedule_constant
    cmp     edx, STEP_VERDICT
    je      .verdict
    cmp     edx, STEP_NONE
    jne     schedule_suffix
    mov     rax, [rdi + term.pick]
    ret

    ; A test's conditions have the same place in the plan as among those that were typed.
.verdict:
    mov     rax, [rdi + term.left]
    mov     rax, [rax + term.right]
    lea     rcx, [filter_tests]
    sub     rax, rcx
    lea     rcx, [the_plan + plan.tests]
    mov     rax, [rcx + rax + condition.verdict]
    test    rax, rax
    jz      .too_early
    ret

.too_early:
    invoke  error_usage, "a test can be a value only in -k, -v and -a"
endproc

; schedule_constant: give the column of the number in a term's arguments.
proc schedule_constant
    pass    STEP_CONSTANT, 0, [rdi + term.arguments], [rdi + term.arguments + 8]
    jmp     schedule_derive
endproc

; schedule_suffix: give the column that a term's suffix makes.
proc schedule_suffix
    save    self=rdi, check=rsi, inner, input, made
    frame   term_size
    invoke  schedule_zone, self, 1
    mov     inner, [self + term.left]
    test    inner, inner
    jnz     .has_inner
    mov     inner, rsp
    invoke  term_copy, inner, self
    invoke  term_drop_suffix, inner
.has_inner:
    invoke  step_kind_at, [self + term.step]
    cmp     dword [rax + step_kind.takes], TYPE_NUMBER
    je      .of_numbers
    ja      .of_times
    invoke  schedule_texts, inner, check
    invoke  schedule_derive, [self + term.step], rax, [self + term.arguments], \
            [self + term.arguments + 8]
.done:
    restore
    ret

.of_numbers:
    invoke  schedule_operand, inner, check
    mov     input, rax
    invoke  schedule_constant, self
    invoke  schedule_operate, OPERATION_FLOOR, check, input, rax
    jmp     .done

    ; Such a step reads the times itself, into the column after its own.
.of_times:
    invoke  schedule_ask, self, ASKS_ORDER
    invoke  schedule_texts, inner, check
    invoke  schedule_derive, [self + term.step], rax, [self + term.arguments], \
            [self + term.arguments + 8]
    mov     made, rax
    invoke  schedule_guard, &[made + 1], check
    mov     rax, made
    jmp     .done
endproc

; schedule_arithmetic: give the column of an operation's results. One field less another may be
; the time between the two.
proc schedule_arithmetic
    save    self=rdi, check=rsi, left, right
    mov     left, [self + term.left]
    mov     right, [self + term.right]
    mov     rax, [self + term.arguments]
    xor     rax, OPERATION_SUBTRACT
    or      rax, [left + term.step]
    or      rax, [right + term.step]
    jz      .may_be_times
    invoke  schedule_operand, left, check
    mov     left, rax
    invoke  schedule_operand, right, check
.operate:
    pass    [self + term.arguments], check, left, rax
    restore
    jmp     schedule_operate

.may_be_times:
    invoke  schedule_ask, left, ASKS_ORDER
    invoke  schedule_ask, right, ASKS_ORDER
    invoke  schedule_derive, STEP_OPERAND, [left + term.pick], [right + term.pick], 0
    invoke  schedule_watch, rax, check
    xchg    rax, left
    invoke  schedule_derive, STEP_OPERAND, [right + term.pick], [rax + term.pick], 0
    invoke  schedule_watch, rax, check
    jmp     .operate
endproc

; schedule_operate: give the column of an operation on two others.
;   in:    rdi = an OPERATION; rsi = condition* or 0; rdx, rcx = the columns
;   out:   rax = the column
;   fails: with a usage error
proc schedule_operate
    save    operation=rdi, check=rsi, right=rcx, made
    mov     edi, STEP_ARITHMETIC
    mov     eax, STEP_BIN
    cmp     operation, OPERATION_FLOOR
    cmove   edi, eax
    invoke  schedule_derive, rdi, rdx, right, operation
    mov     made, rax
    element rax, columns, column, made
    mov     qword [rax + column.culprit], NO_PICK
    invoke  schedule_keep, right, [rax + column.made_by]
    invoke  schedule_guard, made, check
    mov     rax, made
    restore
    ret
endproc
