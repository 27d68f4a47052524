; Listing the steps of the tests. One step runs them all, after those that make their columns.
; So each test sees every row: any may show that a column was misread, or that a text does occur.

%include "include/macros.inc"
%include "1brc/plan/schedule.inc"

; schedule_tests: append those steps, and one that drops the rows that fail.
;   fails: with a usage error
proc schedule_tests
    save    index, current
    cmp     qword [the_plan + plan.test_count], 0
    je      .done
    xor     index.d, index.d
    each_term current, tests, condition, test_count
    cmp     byte [current + condition.bound], BOUND_TEXT
    sete    sil
    invoke  schedule_zone, current, sil
    invoke  schedule_zone, &[current + condition.other], 0
    next_term

    xor     index.d, index.d
    each_term current, tests, condition, test_count
    invoke  schedule_side, current, current
    mov     [current + condition.source], rax
    cmp     byte [current + condition.bound], BOUND_COLUMN
    jne     .has_sides
    invoke  schedule_side, &[current + condition.other], current
    mov     [current + condition.other_source], rax
.has_sides:
    next_term

    invoke  schedule_flag, STEP_TEST, [the_plan + plan.tests + term.column]
    xor     index.d, index.d
    each_term current, tests, condition, test_count
    %macro reads 1-*
        %rep %0
            element rcx, columns, column, [current + %1]
            mov     [rcx + column.last_use], rax
            %rotate 1
        %endrep
    %endmacro
    reads   term.column, condition.source
    cmp     byte [current + condition.bound], BOUND_COLUMN
    jne     .one_side
    reads   condition.other + term.column, condition.other_source
.one_side:
    next_term
    call    schedule_drop
.done:
    restore
    ret
endproc

; schedule_side: give one of a test's terms the column that is compared.
;   in:    rdi = term*; rsi = condition*
;   out:   rax = the column of its texts
proc schedule_side
    save    self=rdi, check=rsi, texts
    call    schedule_texts
    mov     texts, rax
    movzx   esi, byte [check + condition.is_time]
    imul    esi, ASKS_ORDER
    cmp     byte [check + condition.bound], BOUND_COLUMN
    je      .pair
    test    byte [check + condition.outcomes], ORDERING
    jnz     .ask
    or      esi, ASKS_SAMPLES
.ask:
    invoke  schedule_ask, self, rsi
    cmp     byte [check + condition.bound], BOUND_NUMBER
    je      .numbers
    ja      .times
    test    byte [check + condition.outcomes], ORDERING
    jz      .done
    invoke  schedule_read, STEP_MISSING, texts
.done:
    mov     rax, texts
    restore
    ret

.times:
    invoke  schedule_derive, STEP_TIME, texts, byte [check + condition.kind], \
            byte [check + condition.zones]
    mov     [self + term.column], rax
    jmp     .done

.pair:
    test    byte [check + condition.outcomes], OUTCOME_CONTAINS
    jnz     .done
    invoke  schedule_ask, self, ASKS_ORDER
.numbers:
    invoke  schedule_may_be_dates, self, check
    mov     edi, STEP_NUMBER
    mov     ecx, STEP_SIDE
    test    eax, eax
    cmovnz  edi, ecx
    movzx   edx, byte [check + condition.zones]
    cmovz   edx, eax
    invoke  schedule_derive, rdi, texts, rdx, 0
    mov     [self + term.column], rax
    invoke  schedule_marks, rax
    jmp     .done
endproc

; schedule_may_be_dates: tell whether a file's first rows are to choose between numbers and dates
; for one of a test's terms. They are for a whole field beside another column or a bound like 2026,
; unless some figure needs its numbers anyway.
;   in:    rdi = term*; rsi = condition*
;   out:   eax = 1 or 0
proc schedule_may_be_dates
    alias   index, rcx
    xor     eax, eax
    cmp     qword [rdi + term.step], STEP_NONE
    jne     .done
    cmp     byte [rsi + condition.bound], BOUND_COLUMN
    je      .may_be
    cmp     [rsi + condition.is_time], al
    je      .done
.may_be:
    xor     index.d, index.d
    each_term rdx, subjects, term, number_count
    mov     rsi, [rdx + term.pick]
    xor     rsi, [rdi + term.pick]
    or      rsi, [rdx + term.step]
    jnz     .other
    test    dword [rdx + term.needs], ~TIMES_STATES
    jnz     .done
.other:
    next_term
    inc     eax
.done:
    ret
endproc
