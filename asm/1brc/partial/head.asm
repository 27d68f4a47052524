; Writing the head of a partial: its version, its question, and what the run has
; learnt besides its rows.

%include "include/macros.inc"
%include "1brc/table/summary.inc"
%include "1brc/plan/term.inc"
%include "1brc/row/absent.inc"
%include "1brc/partial/write.inc"

define_style head_verbatim, escape_none, `\t`, ANY_BYTES

; head_print: print the lines before the rows.
;   in:    rdi = printer*, which is kept
proc head_print
    print   PARTIAL_START
    invoke  field_print_number, rdi, PARTIAL_VERSION, ' '
    cmp     byte [plan_is_undecided], 0
    je      .question
    print   LF, PARTIAL_OPEN
.question:
    print   LF, PARTIAL_KEYS
    invoke  field_print_number, rdi, [the_plan + plan.key_count], ' '
    print   LF
    cmp     qword [the_plan + plan.clauses_size], 0
    je      .learnt
    invoke  escape_text, rdi, [the_plan + plan.clauses], [the_plan + plan.clauses_size], \
            &[head_verbatim]
.learnt:
    call    head_print_names
    call    head_print_decimals
    call    head_print_facts
    call    head_print_seen

    cmp     qword [the_plan + plan.key_count], 0
    je      .done
    cmp     qword [the_summary + summary.titles], 0
    je      .done
    print   PARTIAL_TITLES
    invoke  field_print_key, rdi, [the_summary + summary.titles], \
            [the_summary + summary.titles_size]
    print   LF
.done:
    ret
endproc

; head_print_names: print the titles of the figures that have clauses, if any do.
;   in:    rdi = printer*, which is kept
proc head_print_names
    save    next, left
    mov     left, [the_plan + plan.figure_clauses]
    test    left, left
    jz      .done
    print   PARTIAL_NAMES
    lea     next, [the_plan + plan.figures]
.next_figure:
    invoke  field_print_text, rdi, [next + figure.title], [next + figure.title_size]
    add     next, figure_size
    dec     left
    jnz     .next_figure
    print   LF
.done:
    restore
    ret
endproc

; head_print_decimals: print the most decimals of each subject that is no text.
;   in:    rdi = printer*, which is kept
proc head_print_decimals
    save    subject
    print   PARTIAL_DECIMALS
    xor     subject.d, subject.d
    jmp     .check_end
.next_subject:
    lea     rsi, [the_summary + summary.decimals]
    invoke  field_print_number, rdi, [rsi + subject * 8], ' '
    inc     subject
.check_end:
    cmp     subject, [the_plan + plan.number_count]
    jb      .next_subject
    print   LF
    restore
    ret
endproc

; head_print_facts: print a line for each fact of each column.
;   in:    rdi = printer*, which is kept
proc head_print_facts
    save    target=rdi, column, left, fact
    lea     column, [facts_first - facts.next]
.next_column:
    mov     column, [column + facts.next]
    test    column, column
    jz      .done
    mov     left, [column + facts.known]
.next_fact:
    bsf     fact, left
    jz      .next_column
    btr     left, fact
    print   PARTIAL_FACT
    invoke  field_print_text, rdi, [column + facts.title], [column + facts.title_size]
    print   TAB
    invoke  facts_name, fact
    invoke  printer_string, target, rax
    invoke  field_print_number, rdi, [column + facts.least + fact * 8], TAB
    invoke  field_print_number, rdi, [column + facts.most + fact * 8], TAB
    print   LF
    jmp     .next_fact
.done:
    restore
    ret
endproc

; head_print_seen: if no row has some member, print a fact for each name that rows do have.
;   in:    rdi = printer*, which is kept
proc head_print_seen
    save    name, left
    call    absent_find
    test    rax, rax
    jz      .done
    lea     name, [absent_seen]
    mov     left, [absent_count]
.next_name:
    dec     left
    js      .done
    print   PARTIAL_FACT
    invoke  field_print_text, rdi, [name + cell.text], [name + cell.size]
    print   PARTIAL_SEEN, LF
    add     name, cell_size
    jmp     .next_name
.done:
    restore
    ret
endproc
