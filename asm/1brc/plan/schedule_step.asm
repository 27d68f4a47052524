; Appending one step to the plan. A step that makes a column is there only once.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/value/problem.inc"
%include "1brc/plan/schedule.inc"

variable schedule_has_flagged, 1, 1     ; 1 if rows may be flagged that are not yet dropped

; schedule_add: append a step.
;   in:    rdi = a STEP; rsi = its input; rdx, rcx = its arguments
;   out:   rax = step*
;   fails: with a usage error
proc schedule_add
    lea     rax, [the_plan + plan.steps + MAX_STEPS * step_size]
    cmp     rax, [the_plan + plan.steps_end]
    je      .too_many
    call    step_kind_at
    follow  r8, rax + step_kind.run
    mov     rax, [the_plan + plan.steps_end]
    add     qword [the_plan + plan.steps_end], step_size
    mov     [rax + step.run], r8
    mov     [rax + step.input], rsi
    mov     [rax + step.arguments], rdx
    mov     [rax + step.arguments + 8], rcx
    ret

.too_many:
    invoke  error_usage, "a question takes at most %u steps", MAX_STEPS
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

; schedule_derive: find the column that a step makes of another, or append that step. One
; that takes times is given their texts, and the next column to read them into.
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

    cmp     index, MAX_COLUMNS - 1
    jae     .too_many
    inc     qword [the_plan + plan.column_count]
    call    schedule_drop
    invoke  schedule_read, kind, input, first, second
    mov     [rax + step.output], index
    element rdx, columns, column, index
    mov     [rdx + column.made_by], rax
    element rax, columns, column, input
    movups  xmm0, [rax + column.pick]   ; and .culprit
    movups  [rdx + column.pick], xmm0
    invoke  step_kind_at, kind
    mov     ecx, [rax + step_kind.type]
    mov     [rdx + column.type], rcx
    cmp     dword [rax + step_kind.takes], TYPE_TIME
    jne     .done
    inc     qword [the_plan + plan.column_count]
    mov     rsi, rdx
    lea     rdi, [rdx + column_size]
    mov     ecx, column_size
    rep     movsb
    mov     qword [rsi + column.type], TYPE_TIME
.done:
    mov     rax, index
    restore
    ret

.too_many:
    invoke  error_usage, "a question makes at most %u columns", MAX_COLUMNS
endproc

; schedule_marks: append the step that looks at a column's decimal marks, unless that is there.
;   in:    rdi = a column of numbers
;   out:   rax = step*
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
    invoke  schedule_read, STEP_MARKS, numbers, 0
.done:
    restore
    ret
endproc

; schedule_keep: note that a step reads a column besides its input.
;   in:    rdi = the column; rsi = step*
;   keeps: all but rdi and r11
proc schedule_keep
    element rdi, columns, column, rdi
    cmp     rsi, [rdi + column.last_use]
    jbe     .done
    mov     [rdi + column.last_use], rsi
.done:
    ret
endproc

; schedule_guard: see to it that a row is bad if a column of values has a problem there, other than
; being missing. Within a test, that is only so if the row passes.
;   in:    rdi = the column; rsi = the condition* in hand, or 0
proc schedule_guard
    test    rsi, rsi
    jnz     .in_test
    pass    STEP_CHECK, rdi, PROBLEM_MISSING
    jmp     schedule_flag

.in_test:
    bts     [rsi + condition.guards], rdi
    mov     byte [rsi + condition.has_guards], 1
    ret
endproc

; schedule_ask: note what the question asks of a term's pick.
;   in:    rdi = term*, which is kept; esi = ASKS bits
;   out:   eax = those that it had before
proc schedule_ask
    element rcx, picks, term, [rdi + term.pick]
    mov     eax, [rcx + term.needs]
    or      [rcx + term.needs], esi
    ret
endproc

; schedule_zone: append the step for the offsets of a term's field, unless that is there. It is
; needed where a part may cut them off, a format hides them, or --zone converts them.
;   in:    rdi = term*; esi = 1 if the text of a whole field would be used, else 0
proc schedule_zone
    alias   asks, rdx
    xor     asks.d, asks.d
    cmp     [rdi + term.left], asks
    jne     .done
    mov     rax, [rdi + term.step]
    test    rax, rax
    jz      .uncut
    push    rdi
    invoke  step_kind_at, rax
    pop     rdi
    cmp     dword [rax + step_kind.takes], TYPE_TEXT
    jne     .done
    cmp     qword [rdi + term.step], STEP_PART
    jne     .uncut
    cmp     qword [rdi + term.arguments + 8], -1
    je      .used
    mov     asks.d, ASKS_ZONE | ASKS_OFFSETS
    jmp     .used
.uncut:
    or      rsi, [rdi + term.step]
    jz      .done
.used:
    cmp     byte [uses_may_hide], 0
    je      .shown
    or      asks.d, ASKS_ZONE
.shown:
    cmp     qword [the_plan + plan.zone_name], 0
    je      .ask
    or      asks.d, ASKS_ZONE | ASKS_ORDER
.ask:
    invoke  schedule_ask, rdi, asks
    not     eax
    and     eax, asks.d
    test    eax, ASKS_ZONE
    jz      .done
    pass    STEP_ZONE, [rdi + term.pick]
    jmp     schedule_read
.done:
    ret
endproc
