; Writing the head of a partial: its version, its question, and what the run has
; learnt besides its rows.

%include "include/macros.inc"
%include "1brc/aggregate/decimal.inc"
%include "1brc/table/summary.inc"
%include "1brc/partial/write.inc"

define_style head_verbatim, escape_none, `\t`, ANY_BYTES

section .rodata
; The operator of a test, by its outcomes, in 4 bytes each.
head_operators:
    dd      "!~", "<", "=", "<=", ">", "!=", ">=", "~"

; head_version: tell which version the question needs.
;   in:    nothing
;   out:   rax = the version
proc head_version
    mov     rax, [partial_version]
    test    rax, rax
    jnz     .done
    mov     eax, NEWEST_VERSION
    cmp     byte [the_plan + plan.is_simple], 0
    je      .done
    mov     eax, CLASSIC_VERSION
.done:
    ret
endproc

; head_print: print the lines before the rows.
;   in:    rdi = printer*; rsi = the version
;   out:   rdi is kept
proc head_print
    save    version=rsi, subject

    print   "1brc-partial"
    invoke  field_print_number, rdi, version, ' '
    print   LF, "keys"
    invoke  field_print_number, rdi, [the_plan + plan.key_count], ' '
    print   LF
    cmp     version, CLASSIC_VERSION
    je      .decimals
    call    head_print_question
    call    head_print_names

.decimals:
    print   PARTIAL_DECIMALS
    xor     subject.d, subject.d
    jmp     .check_end
.next_column:
    lea     rsi, [the_summary + summary.decimals]
    invoke  field_print_number, rdi, [rsi + subject * 8], ' '
    inc     subject
.check_end:
    cmp     subject, [the_plan + plan.number_count]
    jb      .next_column

    cmp     qword [the_plan + plan.key_count], 0
    je      .done
    cmp     qword [the_summary + summary.titles], 0
    je      .done
    print   LF, PARTIAL_TITLES
    invoke  field_print_key, rdi, [the_summary + summary.titles], \
            [the_summary + summary.titles_size]
.done:
    print   LF
    restore
    ret
endproc

; head_print_question: print the lines that every partial of a merge must share.
;   in:    rdi = printer*
;   out:   rdi is kept
proc head_print_question
    save    next, left

    mov     next, [question_lines]
    test    next, next
    jnz     .next_merged_line
    %macro print_columns 4
        lea_string rsi, %1
        element rdx, %2, term, %3
        element rcx, %2, term, %4
        call    head_print_columns
    %endmacro
    xor     left.d, left.d
    print_columns PARTIAL_KEY, keys, left, [the_plan + plan.key_count]
    print_columns PARTIAL_NUMBERS, subjects, left, [the_plan + plan.number_count]
    print_columns PARTIAL_TEXTS, subjects, [the_plan + plan.number_count], [the_plan + plan.subject_count]

    lea     next, [the_plan + plan.tests]
    mov     left, [the_plan + plan.test_count]
    jmp     .check_tests
.next_test:
    invoke  head_print_test, rdi, next
    add     next, condition_size
.check_tests:
    dec     left
    jns     .next_test

    cmp     qword [the_plan + plan.is_classic], 0
    jne     .done
    lea     next, [the_plan + plan.figures]
    mov     left, [the_plan + plan.figure_count]
.next_figure:
    invoke  head_print_figure, rdi, next
    add     next, figure_size
    dec     left
    jnz     .next_figure
.done:
    restore
    ret

.next_merged_line:
    invoke  escape_text, rdi, &[next + question_line.text], [next + question_line.size], \
            &[head_verbatim]
    mov     next, [next + question_line.next]
    test    next, next
    jnz     .next_merged_line
    jmp     .done
endproc

; head_print_columns: print a line for each of some subjects.
;   in:    rdi = printer*; rsi = the lines' first word; rdx, rcx = the first term* and their end
;   out:   rdi is kept
proc head_print_columns
    save    start=rsi, subject=rdx, limit=rcx

    jmp     .check_end
.next_subject:
    invoke  printer_string, rdi, start
    invoke  head_print_name, rdi, subject
    print   LF
    add     subject, term_size
.check_end:
    cmp     subject, limit
    jb      .next_subject
    restore
    ret
endproc

; head_print_name: print a tab and a subject's column as it was typed; a default by its number.
;   in:    rdi = printer*; rsi = term*
;   out:   rdi is kept
proc head_print_name
    mov     rcx, rsi
    mov     rsi, [rcx + term.name]
    mov     rdx, [rcx + term.name_size]
    test    rsi, rsi
    jnz     field_print_text
    pass    rdi, [rcx + term.number], TAB
    jmp     field_print_number
endproc

; head_print_test: print the line of a test.
;   in:    rdi = printer*; rsi = condition*
;   out:   rdi is kept
proc head_print_test
    save    self=rsi

    print   PARTIAL_WHERE
    invoke  head_print_name, rdi, self
    print   TAB
    mov     rax, [self + condition.outcomes]
    test    eax, OUTCOME_CONTAINS
    jz      .has_index
    or      eax, -1
.has_index:
    and     eax, OUTCOME_LESS | OUTCOME_EQUAL | OUTCOME_GREATER
    lea     rsi, [head_operators]
    invoke  printer_string, rdi, &[rsi + rax * 4]
    invoke  field_print_text, rdi, [self + condition.text], [self + condition.text_size]
    print   LF
    restore
    ret
endproc

; head_print_figure: print the line of a figure.
;   in:    rdi = printer*; rsi = figure*
;   out:   rdi is kept
proc head_print_figure
    save    self=rsi, target=rdi

    print   PARTIAL_FIGURE, TAB
    invoke  aggregate_at, [self + figure.aggregate]
    follow  rsi, rax + aggregate.name
    invoke  printer_string, target, rsi
    cmp     qword [self + figure.aggregate], AGGREGATE_PERCENTILE
    jne     .column

    mov     rdi, [target + printer.cursor]
    lea     rsi, [self + figure.rank]
    mov     edx, 1
    mov     ecx, PERCENT_DECIMALS
    invoke  decimal_write_integer, rdi, rsi, rdx, rcx, ecx
.drop_zero:
    dec     rax
    cmp     byte [rax], '0'
    je      .drop_zero
    cmp     byte [rax], '.'
    lea     rsi, [rax + 1]
    cmove   rsi, rax
    invoke  printer_commit, target, rsi
.column:
    mov     rsi, [self + figure.subject]
    cmp     rsi, NO_SUBJECT
    je      .done
    call    field_print_column
.done:
    print   LF
    restore
    ret
endproc

; head_print_names: print the line with the figures' titles, unless the question is classic.
;   in:    rdi = printer*
;   out:   rdi is kept
proc head_print_names
    save    next, left

    cmp     qword [the_plan + plan.is_classic], 0
    jne     .done
    print   PARTIAL_NAMES
    lea     next, [the_plan + plan.figures]
    mov     left, [the_plan + plan.figure_count]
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
