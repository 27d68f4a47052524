; The question that partials answer.
;
; The first partial's clauses make the plan, which keeps them. Those of every later
; partial must be the same bytes, so they need no second reading.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/partial/read.inc"

MOST_KEYS equ 65536

variable question_is_known, 1, 1

; question_read: read a partial's question, and compare it with any earlier one.
;   in:    nothing; the current line must be `keys`
;   out:   the current line is the first after the clauses
proc question_read
    call    lines_allow_long
    match   PARTIAL_KEYS
    jne     lines_damaged
    invoke  lines_number, rdi, MOST_KEYS, ' '
    call    lines_end
    mov     rdi, rax
    cmp     byte [question_is_known], 0
    je      question_take
    cmp     rax, [the_plan + plan.key_count]
    je      question_compare
    lea_string rdi, "the partials differ in their number of key columns"
    jmp     lines_refuse
endproc

; question_take: make the plan from the first partial's clauses.
;   in:    rdi = the number of key columns
;   out:   as question_read
proc question_take
    save    keys=rdi
    mov     byte [question_is_known], 1
.next_clause:
    call    lines_advance
    match   CLAUSE_OPTION, TAB
    je      .option
    match   CLAUSE_SUBJECT, TAB
    je      .subject
    match   CLAUSE_FIGURE, TAB
    je      .figure

    invoke  plan_complete_recall, keys
    test    eax, eax
    jnz     lines_damaged
    lea     rax, [shape_wide]
    mov     [shape_in_use], rax
    restore
    ret

.option:
    call    question_keep_clause
    call    recall_option
    jmp     .next_clause
.subject:
    call    question_keep_clause
    call    recall_subject
    jmp     .recalled
.figure:
    call    question_keep_clause
    call    recall_figure
.recalled:
    cmp     eax, CLAUSE_DAMAGED
    jb      .next_clause
    je      lines_damaged
    jmp     lines_newer
endproc

; question_keep_clause: check the escapes of the current line, and add it to the plan's clauses.
;   in:    rdi = its first field, which is kept
proc question_keep_clause
    save    rdi
    dec     rdi
.next_field:
    invoke  text_read_key, rdi, 1
    cmp     byte [rdi], TAB
    je      .next_field
    call    lines_end
    mov     rsi, [the_lines + lines.size]
    invoke  clauses_append, [the_lines + lines.line], &[rsi + 1]
    restore
    ret
endproc

; question_compare: refuse a later partial, unless its clauses are those of the plan.
;   in:    nothing
;   out:   as question_read
proc question_compare
    save    known, left, size
    mov     known, [the_plan + plan.clauses]
    mov     left, [the_plan + plan.clauses_size]
.next_clause:
    call    lines_advance
    mov     size, [the_lines + lines.size]
    mov     rdi, [the_lines + lines.line]
    invoke  lines_end, &[rdi + size]
    test    left, left
    jz      .all_equal
    inc     size                        ; with the LF
    sub     left, size
    jb      .other_question
    invoke  text_compare, [the_lines + lines.line], size, known, size
    lea     known, [known + size]
    je      .next_clause
    jmp     .other_question

.all_equal:
    match   PARTIAL_NAMES
    je      .done
    match   PARTIAL_DECIMALS
    jne     .other_question
.done:
    restore
    ret

.other_question:
    lea_string rdi, "the partials answer different questions; make all with the same -k, -v, -a, -w and -e"
    jmp     lines_refuse
endproc
