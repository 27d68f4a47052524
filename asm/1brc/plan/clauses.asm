; Writing the plan's question as clauses. Their order is fixed, since they are compared
; as bytes: keys, subjects, tests, any other options, figures.

%include "include/macros.inc"
%include "runtime/list.inc"
%include "runtime/number.inc"
%include "runtime/text.inc"
%include "1brc/aggregate/decimal.inc"
%include "1brc/plan/clauses.inc"

constant clauses_types, 8
    dq      TYPE_NAMES, 0

; write BYTES...: append a constant text.
%macro write 1+
    lea_string rdi, %1
    call    clauses_string
%endmacro

; clauses_record: fill in plan.clauses, once the terms have their columns.
;   out:   rax = its size before the figures
;   fails: with a message, without memory
proc clauses_record
    for_each clauses_line, keys, term, key_count, &[clauses_key]
    for_each clauses_line, subjects, term, subject_count, &[clauses_subject]
    for_each clauses_line, tests, condition, where_count, &[clauses_test]
    for_each clauses_line, extractions, extraction, extraction_count, &[clauses_extraction]
    cmp     qword [the_plan + plan.zone_name], 0
    je      .figures
    write   CLAUSE_OPTION, TAB, "zone", TAB
    invoke  clauses_string, [the_plan + plan.zone_name]
    write   LF
.figures:
    push    qword [the_plan + plan.clauses_size]
    for_each clauses_line, figures, figure, figure_count, &[clauses_figure]
    pop     rax
    ret
endproc

; clauses_line: write a clause, and end its line.
;   in:    rdi = an element of the plan; rsi = the routine(element*) that writes its clause
proc clauses_line
    call    rsi
    write   LF
    ret
endproc

; clauses_key: write the clause of a key column.
;   in:    rdi = term*
proc clauses_key
    push    rdi
    write   CLAUSE_OPTION, TAB, "key"
    pop     rdi
    jmp     clauses_term
endproc

; clauses_subject: write the clause of a subject.
;   in:    rdi = term*
proc clauses_subject
    save    self=rdi
    write   CLAUSE_SUBJECT, TAB
    element rax, columns, column, [self + term.column]
    mov     rax, [rax + column.type]
    lea     rdi, [clauses_types]
    invoke  clauses_string, &[rdi + rax * 8]
    pass    self
    restore
    jmp     clauses_term
endproc

; clauses_test: write the clause of a test.
;   in:    rdi = condition*
proc clauses_test
    save    self=rdi
    write   CLAUSE_OPTION, TAB, "where"
    invoke  clauses_term, self
    write   TAB
    invoke  clauses_string, [self + condition.operator]
    invoke  clauses_field, [self + condition.typed], [self + condition.typed_size]
    movzx   eax, byte [self + condition.join]
    restore
    lea_string rdi, TAB, "and"
    cmp     eax, JOIN_AND
    je      clauses_string
    lea_string rdi, TAB, "or"
    cmp     eax, JOIN_OR
    je      clauses_string
    ret
endproc

; clauses_extraction: write the clause of an -e: its pattern, and the column of any --in.
;   in:    rdi = extraction*
proc clauses_extraction
    save    self=rdi
    write   CLAUSE_OPTION, TAB, "extract"
    invoke  text_length, [self + extraction.text]
    invoke  clauses_field, rdi, rax
    mov     rdi, self
    restore
    cmp     qword [rdi + term.name_size], 0
    jne     clauses_term
    ret
endproc

; clauses_figure: write the clause of a figure. A rank has one spelling, however it was typed.
;   in:    rdi = figure*
proc clauses_figure
    save    self=rdi
    frame   FIGURE_ROOM
    inc     qword [the_plan + plan.figure_clauses]
    write   CLAUSE_FIGURE, TAB
    invoke  aggregate_at, [self + figure.aggregate]
    follow  rdi, rax + aggregate.name
    call    clauses_string
    cmp     qword [self + figure.aggregate], AGGREGATE_PERCENTILE
    jne     .subject

    invoke  decimal_write_shortest, rsp, &[self + figure.rank], 1, PERCENT_DECIMALS
    invoke  clauses_append, rsp, rax
.subject:
    mov     rdi, [self + figure.subject]
    restore
    inc     rdi                         ; NO_SUBJECT becomes 0
    jnz     clauses_number
    ret
endproc

; clauses_term: write a field with a column as it was typed, or the number of a default.
;   in:    rdi = term*
proc clauses_term
    mov     rax, rdi
    pass    [rax + term.name], [rax + term.name_size]
    test    rdi, rdi
    jnz     clauses_field
    pass    [rax + term.number]
    jmp     clauses_number
endproc

; clauses_number: write a field with a whole number.
;   in:    rdi = the number
proc clauses_number
    frame   NUMBER_DIGITS
    invoke  number_write, rsp, rdi
    invoke  clauses_field, rsp, rax
    restore
    ret
endproc

; clauses_field: write a tab, and a text with its escapes.
;   in:    rdi = the text; rsi = its size
proc clauses_field
    save    cursor=rdi, left=rsi
    frame   4                           ; for \xNN
    write   TAB
.next_byte:
    dec     left
    js      .done
    movzx   eax, byte [cursor]
    inc     cursor
    cmp     eax, ' '
    jb      .escape
    cmp     eax, FIELD_ESCAPE
    je      .escape
    cmp     eax, FIELD_DELETE
    je      .escape
    invoke  clauses_append, &[cursor - 1], 1
    jmp     .next_byte
.done:
    restore
    ret

.escape:
    invoke  text_escape_hex, rsp, &[cursor - 1]
    invoke  clauses_append, rsp, 4
    jmp     .next_byte
endproc

; clauses_string: write a string as it is.
;   in:    rdi = the string
proc clauses_string
    call    text_length
    pass    rdi, rax
    jmp     clauses_append
endproc

; clauses_append: add bytes to plan.clauses, after which PLAN_PADDING more are readable.
;   in:    rdi = the bytes; rsi = their count
;   fails: with a message, without memory
proc clauses_append
    pass    &[the_plan + plan.clauses], rdi, rsi
    jmp     list_add
endproc
