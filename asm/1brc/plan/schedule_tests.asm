; Listing the steps of the tests. One step runs them all, after those that make their columns.
; So each test sees every row: any may show that a column was misread, or that a text does occur.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/plan/interval.inc"
%include "1brc/plan/schedule.inc"

; schedule_tests: append the steps of -w, one that drops the rows that fail, and then those of the
; tests that are values. The last come first, since one may be an operand of an earlier one.
;   fails: with a usage error
proc schedule_tests
    save    first, limit
    mov     limit, [the_plan + plan.where_count]
    test    limit, limit
    jz      .values
    invoke  schedule_sides, 0, limit
    invoke  schedule_flag, STEP_TEST, [the_plan + plan.tests + term.column]
    invoke  schedule_test_reads, 0, limit, rax
.values:
    mov     first, [the_plan + plan.test_count]
.next_value:
    call    schedule_drop
    mov     limit, first
    cmp     limit, [the_plan + plan.where_count]
    je      .done
.seek_start:
    dec     first
    cmp     first, [the_plan + plan.where_count]
    je      .has_start
    element rax, tests, condition, first
    cmp     byte [rax - condition_size + condition.join], JOIN_NONE
    jne     .seek_start
.has_start:
    invoke  schedule_verdict, first, limit
    jmp     .next_value
.done:
    restore
    ret
endproc

; schedule_verdict: append the steps of a test that is a value.
;   in:    rdi, rsi = the index of its first condition, and that after its last
proc schedule_verdict
    save    first=rdi, limit=rsi, check
    call    schedule_sides
    element check, tests, condition, first
    invoke  schedule_derive, STEP_VERDICT, [check + term.column], first, 0
    mov     [check + condition.verdict], rax
    element rax, columns, column, rax
    invoke  schedule_test_reads, first, limit, [rax + column.made_by]
    pass    [check + condition.verdict], 0
    restore
    jmp     schedule_guard
endproc

; schedule_sides: append the steps that make the columns which some conditions compare.
;   in:    rdi, rsi = the index of the first, and that after the last
proc schedule_sides
    save    current, first, limit
    element first, tests, condition, rdi
    element limit, tests, condition, rsi
    mov     current, first
.next_zone:
    cmp     byte [current + condition.bound], BOUND_TEXT
    sete    sil
    invoke  schedule_zone, current, sil
    invoke  schedule_zone, &[current + condition.other], 0
    add     current, condition_size
    cmp     current, limit
    jb      .next_zone

    mov     current, first
.next_test:
    invoke  schedule_made_sides, current
    test    eax, eax
    jnz     .has_sides
    invoke  schedule_side, current, current
    mov     [current + condition.source], rax
    cmp     byte [current + condition.bound], BOUND_COLUMN
    jne     .has_sides
    invoke  schedule_side, &[current + condition.other], current
    mov     [current + condition.other_source], rax
.has_sides:
    add     current, condition_size
    cmp     current, limit
    jb      .next_test
    restore
    ret
endproc

; schedule_test_reads: note the columns that a step reads for some conditions.
;   in:    rdi, rsi = the index of the first, and that after the last; rdx = step*
proc schedule_test_reads
    alias   current, r8
    alias   limit,   r9
    element current, tests, condition, rdi
    element limit, tests, condition, rsi
.next_test:
    invoke  schedule_keep, [current + term.column], rdx
    invoke  schedule_keep, [current + condition.source], rsi
    cmp     byte [current + condition.bound], BOUND_COLUMN
    jne     .guards
    invoke  schedule_keep, [current + condition.other + term.column], rsi
    invoke  schedule_keep, [current + condition.other_source], rsi
.guards:
    mov     rcx, [the_plan + plan.column_count]
.next_column:
    lea     rdi, [rcx - 1]
    bt      [current + condition.guards], rdi
    jnc     .unguarded
    call    schedule_keep
.unguarded:
    loop    .next_column
    add     current, condition_size
    cmp     current, limit
    jb      .next_test
    ret
endproc

; schedule_made_sides: if a test compares numbers that a step makes, give it their column, which is
; then its source too. Beside another column, it compares the difference of the two with 0.
;   in:    rdi = condition*
;   out:   eax = 1 if it did, else 0
;   fails: with a usage error
proc schedule_made_sides
    save    check=rdi, left
    test    byte [check + condition.outcomes], OUTCOME_CONTAINS
    jnz     .other
    cmp     byte [check + condition.bound], BOUND_COLUMN
    je      .pair
    cmp     byte [check + condition.bound], BOUND_NUMBER
    jne     .no_number
    call    schedule_is_made
    jne     .other
    invoke  schedule_column, check, check
.made:
    mov     [check + term.column], rax
    mov     [check + condition.source], rax
    mov     eax, 1
    restore
    ret

.pair:
    call    schedule_is_made
    je      .subtract
    invoke  schedule_is_made, &[check + condition.other]
    jne     .other
.subtract:
    mov     byte [check + condition.bound], BOUND_NUMBER
    lea     rdx, [check + condition.value]
    invoke  interval_make, &[check + condition.numbers], byte [check + condition.outcomes], rdx, rdx
    invoke  schedule_operand, check, check
    mov     left, rax
    invoke  schedule_operand, &[check + condition.other], check
    invoke  schedule_operate, OPERATION_SUBTRACT, check, left, rax
    jmp     .made

.no_number:
    cmp     qword [check + term.step], STEP_FORMAT
    jne     .other
    cmp     byte [check + condition.bound], BOUND_TEXT
    jne     .other
    cmp     byte [check + condition.is_quoted], 0
    jne     .other
    test    byte [check + condition.outcomes], ORDERING
    jnz     .by_bytes
.other:
    xor     eax, eax
    restore
    ret

.by_bytes:
    lea_string rdi, "'%q' would be ordered by its letters, and not by the calendar ", \
                    "(%%u and %%m give the weekday and the month as numbers)"
    invoke  error_usage, rdi, [check + condition.text]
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
    invoke  schedule_read, STEP_MISSING, texts, texts, 0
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
