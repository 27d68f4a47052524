; Listing the steps, and the columns that they make. For -k d:1-7 -a sum:v -w 'v>0':
;
;   number v    marks v    test      drop    check v    drop
;   part d      group      add v     trim
;
; A test or a check only flags rows. They are dropped before the next step that works on
; every row, so a row that fails a test pays for nothing after it.

%include "include/macros.inc"
%include "1brc/value/problem.inc"
%include "1brc/plan/schedule.inc"

; schedule_steps: fill in plan.columns and plan.steps, and give each term its column.
;   fails: with a usage error
proc schedule_steps
    save    index
    lea     rax, [the_plan + plan.steps]
    mov     [the_plan + plan.steps_end], rax
    xor     index.d, index.d
    each_term rax, columns, column, pick_count
    mov     [rax + column.pick], index
    mov     [rax + column.culprit], index
    next_term
    mov     [the_plan + plan.column_count], index

    call    schedule_extractions

    ; Rows that a test drops show too whether NA is a code.
    mov     index, [the_plan + plan.number_count]
    each_term rax, subjects, term, subject_count
    invoke  schedule_read, STEP_CODES, [rax + term.pick]
    next_term

    call    schedule_tests
    call    schedule_zones
    call    schedule_numbers
    call    schedule_groups
    restore
    ret
endproc

; schedule_extractions: append the steps of -e. Each drops the rows in which it finds no match.
proc schedule_extractions
    save    index, current
    xor     index.d, index.d
    each_term current, extractions, extraction, extraction_count
    invoke  schedule_zone, current, 1
    invoke  schedule_texts, current, 0
    call    schedule_drop
    invoke  schedule_flag, STEP_EXTRACT, [current + term.column], current
    call    schedule_drop
    next_term
    restore
    ret
endproc

; schedule_zones: append the steps for the times that keys and subjects take as texts.
proc schedule_zones
    save    index, current
    xor     index.d, index.d
    each_term current, keys, term, key_count
    invoke  schedule_zone, current, 1
    next_term
    xor     index.d, index.d
    each_term current, subjects, term, subject_count
    bt      dword [current + term.needs], AGGREGATE_DISTINCT
    setc    sil
    invoke  schedule_zone, current, sil
    next_term
    restore
    ret
endproc

; schedule_values: give a subject its column of values. Where only min and max are asked for, they
; may be times, unless a test has ordered them as numbers.
;   in:    rdi = term*
proc schedule_values
    save    self=rdi, index, texts
    invoke  schedule_column, self, 0
    mov     texts, rax
    invoke  schedule_is_made, self
    mov     rax, texts
    je      .done
    test    dword [self + term.needs], ~TIMES_STATES
    jnz     .numbers
    xor     index.d, index.d
    each_term rax, tests, condition, test_count
    cmp     texts, [rax + condition.source]
    jne     .other
    test    byte [rax + condition.outcomes], ORDERING
    jz      .other
    cmp     byte [rax + condition.bound], BOUND_NUMBER
    jne     .other
    cmp     byte [rax + condition.is_time], 0
    je      .numbers
.other:
    next_term
    mov     esi, ASKS_ORDER
    cmp     texts, [self + term.pick]
    jne     .ask
    or      esi, ASKS_FORM
.ask:
    invoke  schedule_ask, self, rsi
    mov     edi, STEP_EITHER
    jmp     .derive
.numbers:
    mov     edi, STEP_NUMBER
.derive:
    invoke  schedule_derive, rdi, texts, 0, 0
.done:
    mov     [self + term.column], rax
    restore
    ret
endproc

; schedule_numbers: append the steps that read the subjects' numbers, and drop the bad rows.
proc schedule_numbers
    save    index, current
    xor     index.d, index.d
    each_term current, subjects, term, number_count
    invoke  schedule_values, current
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
    invoke  schedule_is_made, current
    jne     .were_read
    invoke  schedule_read, STEP_ROUNDED, [current + term.column]
    jmp     .noted
.were_read:
    invoke  schedule_marks, [current + term.column]
    mov     qword [rax + step.arguments], 1
.noted:
    next_term
    restore
    ret
endproc

; schedule_missing: append the step that finds a subject's missing texts. One in small letters is
; missing if it was so before.
;   in:    rdi = term*
proc schedule_missing
    call    schedule_is_made
    sete    cl
    cmp     qword [rdi + term.step], STEP_FORMAT
    sete    al
    or      cl, al
    mov     rdx, [rdi + term.column]
    mov     rsi, rdx
    cmp     qword [rdi + term.step], STEP_LOWER
    jne     .append
    element rax, columns, column, rdx
    mov     rax, [rax + column.made_by]
    mov     rsi, [rax + step.input]
.append:
    pass    STEP_MISSING, rsi, rdx, cl
    jmp     schedule_read
endproc

; schedule_groups: append the steps that find the rows' entries, and add to them.
proc schedule_groups
    save    index, current, group
    xor     index.d, index.d
    each_term current, keys, term, key_count
    invoke  schedule_texts, current, 0
    next_term
    mov     index, [the_plan + plan.number_count]
    each_term current, subjects, term, subject_count
    invoke  schedule_texts, current, 0
    next_term
    call    schedule_drop
    mov     index, [the_plan + plan.number_count]
    each_term current, subjects, term, subject_count
    invoke  schedule_missing, current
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
