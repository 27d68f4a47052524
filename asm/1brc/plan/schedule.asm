; Listing the steps, and the columns that they make. For -k d:1-7 -a sum:v -w 'v>0':
;
;   number v    marks v    test v    check v    drop    check v    drop
;   part d      group      add v     trim
;
; A test or a check only flags rows. They are dropped before the next step that works on
; every row, so a row that fails a test pays for nothing after it.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/value/problem.inc"
%include "1brc/plan/figures.inc"

variable schedule_has_flagged, 1, 1     ; 1 if rows may be flagged that are not yet dropped

; each_term TERM, ARRAY, STRUC, END ... next_term: loop over an array of the plan, while
; `index` is below the plan's member END. The caller sets the first index.
%macro each_term 4
    %push   each_term
    dec     index
%$next:
    inc     index
    cmp     index, [the_plan + plan.%4]
    jae     %$done
    element %1, %2, %3, index
%endmacro

%macro next_term 0
    jmp     %$next
%$done:
    %pop    each_term
%endmacro

; schedule_steps: fill in plan.columns and plan.steps, and give each term its column.
;   fails: with a usage error
proc schedule_steps
    save    index
    lea     rax, [the_plan + plan.steps]
    mov     [the_plan + plan.steps_end], rax
    xor     index.d, index.d
    each_term rax, columns, column, pick_count
    mov     [rax + column.pick], index
    next_term
    mov     [the_plan + plan.column_count], index

    ; Rows that a test drops show too whether NA is a code.
    mov     index, [the_plan + plan.number_count]
    each_term rax, subjects, term, subject_count
    invoke  schedule_read, STEP_CODES, [rax + term.pick]
    next_term

    call    schedule_tests
    call    schedule_numbers
    call    schedule_groups
    restore
    ret
endproc

; schedule_add: append a step.
;   in:    rdi = a STEP; rsi = its input; rdx, rcx = its arguments
;   out:   rax = step*
proc schedule_add
    call    step_kind_at
    follow  r8, rax + step_kind.run
    mov     rax, [the_plan + plan.steps_end]
    add     qword [the_plan + plan.steps_end], step_size
    mov     [rax + step.run], r8
    mov     [rax + step.input], rsi
    mov     [rax + step.arguments], rdx
    mov     [rax + step.arguments + 8], rcx
    ret
endproc

; schedule_read: append a step that reads its input.
;   in:    as schedule_add
;   out:   rax = step*
proc schedule_read
    call    schedule_add
    element rsi, columns, column, rsi
    mov     [rsi + column.last_use], rax
    ret
endproc

; schedule_flag: append a step that reads its input, and may flag rows.
;   in:    as schedule_add
proc schedule_flag
    mov     byte [schedule_has_flagged], 1
    jmp     schedule_read
endproc

; schedule_drop: append a step that drops the flagged rows, if there may be any.
proc schedule_drop
    mov     edi, STEP_DROP
    shr     byte [schedule_has_flagged], 1
    jc      schedule_add
    ret
endproc

; schedule_derive: find the column that a step makes of another, or append that step.
;   in:    rdi = a STEP; rsi = its input; rdx, rcx = its arguments
;   out:   rax = the column
;   fails: with a usage error
proc schedule_derive
    alias   maker, r9                   ; step*
    save    kind=rdi, input=rsi, first=rdx, second=rcx, index
    call    step_kind_at
    follow  r8, rax + step_kind.run
    mov     index, [the_plan + plan.pick_count]
    each_term rax, columns, column, column_count
    mov     maker, [rax + column.made_by]
    cmp     r8, [maker + step.run]
    jne     .other
    cmp     input, [maker + step.input]
    jne     .other
    cmp     first, [maker + step.arguments]
    jne     .other
    cmp     second, [maker + step.arguments + 8]
    je      .done
.other:
    next_term

    cmp     index, MAX_COLUMNS
    je      .too_many
    inc     qword [the_plan + plan.column_count]
    call    schedule_drop
    invoke  schedule_read, kind, input, first, second
    mov     [rax + step.output], index
    element rdx, columns, column, index
    mov     [rdx + column.made_by], rax
    element rax, columns, column, input
    mov     rax, [rax + column.pick]
    mov     [rdx + column.pick], rax
    invoke  step_kind_at, kind
    mov     eax, [rax + step_kind.type]
    mov     [rdx + column.type], rax
.done:
    mov     rax, index
    restore
    ret

.too_many:
    invoke  error_usage, "a question makes at most %u columns", MAX_COLUMNS
endproc

; schedule_term: give a term its column, with the steps that make it.
;   in:    rdi = term*, rsi = the TYPE that is wanted
;   out:   rax = the column
proc schedule_term
    save    self=rdi, type=rsi
    mov     rax, [self + term.pick]
    mov     rdi, [self + term.step]
    cmp     rdi, STEP_NONE
    je      .has_column
    invoke  schedule_derive, rdi, rax, [self + term.arguments], [self + term.arguments + 8]
.has_column:
    element rcx, columns, column, rax
    cmp     type, [rcx + column.type]
    je      .has_type
    invoke  schedule_derive, STEP_NUMBER, rax, 0, 0
.has_type:
    mov     [self + term.column], rax
    restore
    ret
endproc

; schedule_marks: append the step that looks at a column's decimal marks, unless that is there.
;   in:    rdi = a column of numbers
proc schedule_marks
    save    numbers=rdi
    invoke  step_kind_at, STEP_MARKS
    follow  rdx, rax + step_kind.run
    lea     rax, [the_plan + plan.steps - step_size]
.next_step:
    add     rax, step_size
    cmp     rax, [the_plan + plan.steps_end]
    je      .append
    cmp     rdx, [rax + step.run]
    jne     .next_step
    cmp     numbers, [rax + step.input]
    jne     .next_step
    jmp     .done
.append:
    invoke  schedule_read, STEP_MARKS, numbers
.done:
    restore
    ret
endproc

; schedule_tests: append the steps of the tests.
proc schedule_tests
    save    index, current, leader

    ; Any row may show that a test has misread the points of a column, so numbers come first.
    xor     index.d, index.d
    each_term current, tests, condition, test_count
    cmp     qword [current + condition.type], TYPE_NUMBER
    jne     .no_number
    invoke  schedule_term, current, TYPE_NUMBER
    invoke  schedule_marks, rax
.no_number:
    next_term

    ; Alternatives are one step, which reads the columns of all.
    xor     index.d, index.d
    lea     leader, [the_plan + plan.tests]
    each_term current, tests, condition, test_count
    invoke  schedule_term, current, [current + condition.type]
    cmp     qword [current + condition.or_next], 0
    jne     .has_alternative
    invoke  schedule_flag, STEP_TEST, rax, leader
.next_alternative:
    element rcx, columns, column, [leader + term.column]
    mov     [rcx + column.last_use], rax
    add     leader, condition_size
    cmp     leader, current
    jbe     .next_alternative
.has_alternative:
    next_term

    ; A row that has passed is bad if a test had to order a field that is no number.
    xor     index.d, index.d
    each_term current, tests, condition, test_count
    cmp     qword [current + condition.type], TYPE_NUMBER
    jne     .no_order
    test    byte [current + condition.outcomes], OUTCOME_LESS | OUTCOME_GREATER
    jpe     .no_order
    invoke  schedule_flag, STEP_CHECK, [current + term.column], PROBLEM_MISSING
.no_order:
    next_term
    restore
    ret
endproc

; schedule_numbers: append the steps that read the subjects' numbers, and drop the bad rows.
proc schedule_numbers
    save    index, current
    xor     index.d, index.d
    each_term current, subjects, term, number_count
    invoke  schedule_term, current, TYPE_NUMBER
    next_term

    ; A missing value is allowed where the entries count those.
    xor     index.d, index.d
    each_term current, subjects, term, number_count
    bt      dword [current + term.needs], AGGREGATE_COUNT
    sbb     edx, edx
    and     edx, PROBLEM_MISSING
    invoke  schedule_flag, STEP_CHECK, [current + term.column], rdx
    next_term
    call    schedule_drop

    xor     index.d, index.d
    each_term current, subjects, term, number_count
    invoke  schedule_marks, [current + term.column]
    next_term
    restore
    ret
endproc

; schedule_groups: append the steps that find the rows' entries, and add to them.
proc schedule_groups
    save    index, current, group
    xor     index.d, index.d
    each_term current, keys, term, key_count
    invoke  schedule_term, current, TYPE_TEXT
    next_term
    mov     index, [the_plan + plan.number_count]
    each_term current, subjects, term, subject_count
    invoke  schedule_term, current, TYPE_TEXT
    invoke  schedule_read, STEP_MISSING, rax
    next_term

    invoke  schedule_add, STEP_GROUP
    mov     group, rax
    xor     index.d, index.d
    each_term current, keys, term, key_count
    element rax, columns, column, [current + term.column]
    mov     [rax + column.last_use], group
    next_term

    xor     index.d, index.d
    each_term current, subjects, term, subject_count
    bt      dword [current + term.needs], AGGREGATE_DISTINCT
    jnc     .add
    invoke  schedule_read, STEP_DISTINCT, [current + term.column], index
.add:
    invoke  schedule_read, STEP_ADD, [current + term.column], index
    next_term

    mov     edi, STEP_TRIM
    mov     eax, STEP_NAMES
    cmp     byte [the_plan + plan.strict], 0
    cmovne  edi, eax
    restore
    jmp     schedule_add
endproc
