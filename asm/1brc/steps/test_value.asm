; Tests whose bound is a number or a time. One loop finds the values outside the test's interval.
; Then come the cells that have no value, and the numbers that rounding has made equal to the bound.

%include "include/macros.inc"
%include "1brc/value/numeral.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/clock.inc"
%include "1brc/steps/compare.inc"
%include "1brc/steps/testing.inc"

; test_period: choose a test's interval of times, by the file's order of day and month.
;   in:    rdi = testing*, which is kept
;   out:   rcx = interval*
;   keeps: all but rax and rcx
proc test_period
    mov     rcx, [rdi + testing.check]
    mov     rax, [rdi + testing.worker]
    mov     rax, [rax + worker.layout]
    add     rax, [rcx + term.pick]
    mov     al, [rax + layout.shown]
    or      al, [the_plan + plan.dates]
    and     eax, DATES_MDY
    imul    eax, interval_size / DATES_MDY
    lea     rcx, [rcx + condition.times + rax]
    ret
endproc

; test_times: compare a column with a time.
;   in:    rdi = testing*
proc test_times
    save    state=rdi, self, check, column, index
    mov     self, [state + testing.worker]
    mov     check, [state + testing.check]
    mov     index, [state + testing.rows]
    cells_of column, [check + term.column]
    call    test_period
    invoke  compare_values, column, index, &[state + testing.misses], rcx
    cmp     qword [column + cells.has_problems], 0
    jne     .next_row
    or      byte [state + testing.tested], TESTED_LIKE
.done:
    restore
    ret

.like:
    or      byte [state + testing.tested], TESTED_LIKE
.next_row:
    dec     index
    js      .done
    movzx   edx, byte [column + cells.problems + index]
    cmp     edx, PROBLEM_MISSING
    jb      .like
    je      .miss
    test    byte [check + condition.outcomes], ORDERING
    jnz     .doubt
    cmp     edx, PROBLEM_LAST_SKIPPABLE
    jbe     .other

    ; 01/02/2026 is 1/2/2026 in either order.
    cmp     edx, PROBLEM_EITHER_ORDER
    jne     .doubt
    cmp     byte [check + condition.orders], DATES_DMY | DATES_MDY
    je      .like
.doubt:
    invoke  testing_doubt, state, index, rdx, [check + term.column]
    jmp     .like
.other:
    or      byte [state + testing.tested], TESTED_ODD
.miss:
    mov     byte [state + testing.misses + index], MISS
    jmp     .next_row
endproc

; test_numbers: compare a column with a number, which is a time if the file has dates there.
;   in:    rdi = testing*
proc test_numbers
    save    state=rdi, self, check, column, index
    mov     self, [state + testing.worker]
    mov     check, [state + testing.check]
    mov     index, [state + testing.rows]
    cells_of column, [check + term.column]
    cmp     byte [column + cells.reading], READ_NUMBERS
    jne     .dates
    invoke  compare_values, column, index, &[state + testing.misses], &[check + condition.numbers]
    movzx   eax, byte [check + condition.is_rounded]
    or      rax, [column + cells.is_wide]
    jz      .exact
    mov     rax, [check + term.column]
    cmp     rax, [check + condition.source]
    je      .exact                      ; a step has made the numbers, and they have no texts
    invoke  test_ties, state, column
.exact:
    cmp     qword [column + cells.has_problems], 0
    jne     .next_row
.done:
    restore
    ret

.miss:
    mov     byte [state + testing.misses + index], MISS
.next_row:
    dec     index
    js      .done
    movzx   edx, byte [column + cells.problems + index]
    cmp     edx, PROBLEM_MISSING
    jb      .next_row
    je      .miss
    mov     rax, [check + term.column]
    cmp     rax, [check + condition.source]
    je      .miss
    invoke  test_no_number, state, index, rdx
    jmp     .next_row

.dates:
    restore
    jmp     test_times
endproc

; test_ties: go by the texts where a cell's value is the bound's, and either may be rounded.
;   in:    rdi = testing*; rsi = cells*
proc test_ties
    save    state=rdi, column=rsi, check, index
    mov     check, [state + testing.check]
    mov     index, [state + testing.rows]
.next_row:
    dec     index
    js      .done
    cmp     byte [check + condition.is_rounded], 0
    jne     .may_tie
    mov     al, [column + CELL_DECIMALS + index]
    and     al, NUMBER_DECIMALS
    cmp     al, WIDE_DECIMALS
    jb      .next_row
.may_tie:
    invoke  cells_value, column, index
    xor     rax, [check + condition.value]
    xor     rdx, [check + condition.value + 8]
    or      al, [column + cells.problems + index]
    or      rax, rdx
    jnz     .next_row
    invoke  test_exactly, state, index
    jmp     .next_row
.done:
    restore
    ret
endproc

; test_exactly: compare a cell's number with the bound, by their texts.
;   in:    rdi = testing*; rsi = the row
proc test_exactly
    alias   self, r8
    save    state=rdi, index=rsi
    mov     self, [state + testing.worker]
    mov     r9, [state + testing.check]
    cells_of rax, [r9 + condition.source]
    text_of rdi, rsi, rax, index
    invoke  numeral_order, rdi, rsi, [r9 + condition.text], [r9 + condition.text_size], \
            [self + worker.layout]
    pass    state, index, eax
    restore
    jmp     testing_settle
endproc

; test_no_number: judge a cell that has no value as a number, and is not missing.
;   in:    rdi = testing*; rsi = the row; edx = its problem
proc test_no_number
    cmp     edx, PROBLEM_TOO_LARGE
    je      test_exactly
    save    state=rdi, index=rsi, problem=edx, check, self
    mov     self, [state + testing.worker]
    mov     check, [state + testing.check]
    cmp     byte [check + condition.is_time], 0
    je      .no_time
    invoke  test_as_time, state, index
    test    eax, eax
    jz      .done
    cmp     eax, PROBLEM_LAST_SKIPPABLE
    cmova   problem.d, eax
    ja      .doubt
.no_time:
    test    byte [check + condition.outcomes], ORDERING
    jnz     .doubt

    ; It differs from the bound, unless it is like 1,000 and some option would make it equal.
    mov     byte [state + testing.misses + index], MISS
    cells_of rax, [check + condition.source]
    text_of rdi, rsi, rax, index
    cmp     problem.d, PROBLEM_OTHER_UNIT
    je      .other_unit
    invoke  numeral_may_mean, rdi, rsi, [check + condition.value], [check + condition.value + 8]
    test    eax, eax
    jz      .done
.doubt:
    invoke  testing_doubt, state, index, problem.d, [check + term.column]
.done:
    restore
    ret

    ; In a column of all sorts of texts, 5 is 5 though 7% came first.
.other_unit:
    invoke  number_parse, rdi, &[rdi + rsi], [self + worker.layout]
    test    ecx, ecx
    jnz     .done
    invoke  test_exactly, state, index
    jmp     .done
endproc

; test_as_time: compare a cell as a time, with a bound like 2026 that is a number too.
;   in:    rdi = testing*; rsi = the row
;   out:   eax = 0 if it did, or else the cell's problem as a time
proc test_as_time
    save    state=rdi, index=rsi, check
    frame   clock_size
    mov     check, [state + testing.check]
    invoke  clock_open, rsp, [state + testing.worker], [check + condition.source]
    mov     byte [rsp + clock.kind], TIME_DATED
    mov     al, [check + condition.zones]
    mov     [rsp + clock.zones], al
    invoke  clock_read, rsp, index
    test    eax, eax
    jnz     .done

    invoke  time_value, rsp
    mov     rcx, rdx
    cmp     rax, [check + condition.times + interval.least]
    sbb     rcx, [check + condition.times + interval.least + 8]
    setl    cl
    mov     rsi, [check + condition.times + interval.greatest + 8]
    cmp     [check + condition.times + interval.greatest], rax
    sbb     rsi, rdx
    setl    al
    or      al, cl
    neg     al
    mov     [state + testing.misses + index], al
    xor     eax, eax
.done:
    restore
    ret
endproc
