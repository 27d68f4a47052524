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
    alias   version, rbx
    alias   slot,    rbp
    save    version, slot

    mov     version, rsi
    print   "1brc-partial"
    mov     rsi, version
    mov     edx, ' '
    call    field_print_number
    print   LF, "keys"
    mov     rsi, [the_plan + plan.key_count]
    mov     edx, ' '
    call    field_print_number
    print   LF
    cmp     version, CLASSIC_VERSION
    je      .decimals
    call    head_print_question
    call    head_print_names

.decimals:
    print   PARTIAL_DECIMALS
    xor     slot.d, slot.d
    jmp     .check_end
.next_column:
    lea     rsi, [the_summary + summary.decimals]
    mov     rsi, [rsi + slot * 8]
    mov     edx, ' '
    call    field_print_number
    inc     slot
.check_end:
    cmp     slot, [the_plan + plan.first_key]
    jb      .next_column

    cmp     qword [the_plan + plan.key_count], 0
    je      .done
    cmp     qword [the_summary + summary.titles], 0
    je      .done
    print   LF, PARTIAL_TITLES
    mov     rsi, [the_summary + summary.titles]
    mov     rdx, [the_summary + summary.titles_size]
    call    field_print_key
.done:
    print   LF
    restore
    ret
endproc

; head_print_question: print the lines that every partial of a merge must share.
;   in:    rdi = printer*
;   out:   rdi is kept
proc head_print_question
    alias   next, rbx
    alias   left, rbp
    save    next, left

    mov     next, [question_lines]
    test    next, next
    jnz     .next_merged_line
    %macro print_columns 3
        lea_string rsi, %1
        mov     rdx, %2
        mov     rcx, %3
        call    head_print_columns
    %endmacro
    print_columns PARTIAL_KEY, [the_plan + plan.first_key], [the_plan + plan.first_text]
    print_columns PARTIAL_NUMBERS, 0, [the_plan + plan.first_key]
    print_columns PARTIAL_TEXTS, [the_plan + plan.first_text], [the_plan + plan.first_test]

    lea     next, [the_plan + plan.tests]
    mov     left, [the_plan + plan.test_count]
    jmp     .check_tests
.next_test:
    mov     rsi, next
    call    head_print_test
    add     next, condition_size
.check_tests:
    dec     left
    jns     .next_test

    cmp     qword [the_plan + plan.is_classic], 0
    jne     .done
    lea     next, [the_plan + plan.figures]
    mov     left, [the_plan + plan.figure_count]
.next_figure:
    mov     rsi, next
    call    head_print_figure
    add     next, figure_size
    dec     left
    jnz     .next_figure
.done:
    restore
    ret

.next_merged_line:
    lea     rsi, [next + question_line.text]
    mov     rdx, [next + question_line.size]
    lea     rcx, [head_verbatim]
    call    escape_text
    mov     next, [next + question_line.next]
    test    next, next
    jnz     .next_merged_line
    jmp     .done
endproc

; head_print_columns: print a line for each of some slots.
;   in:    rdi = printer*; rsi = the lines' first word; rdx, rcx = the first slot and their end
;   out:   rdi is kept
proc head_print_columns
    alias   start, rbx
    alias   slot,  rbp
    alias   limit, r12
    save    start, slot, limit

    mov     start, rsi
    mov     slot, rdx
    mov     limit, rcx
    jmp     .check_end
.next_slot:
    mov     rsi, start
    call    printer_string
    mov     rsi, slot
    call    head_print_name
    print   LF
    inc     slot
.check_end:
    cmp     slot, limit
    jb      .next_slot
    restore
    ret
endproc

; head_print_name: print a tab and a slot's column as it was typed; a default by its number.
;   in:    rdi = printer*; rsi = the slot
;   out:   rdi is kept
proc head_print_name
    imul    rax, rsi, column_size
    lea     rcx, [the_plan + plan.columns]
    add     rcx, rax
    mov     rsi, [rcx + column.name]
    mov     rdx, [rcx + column.name_size]
    test    rsi, rsi
    jnz     field_print_text
    mov     rsi, [rcx + column.number]
    mov     edx, TAB
    jmp     field_print_number
endproc

; head_print_test: print the line of a test.
;   in:    rdi = printer*; rsi = condition*
;   out:   rdi is kept
proc head_print_test
    alias   self, rbx
    save    self

    mov     self, rsi
    print   PARTIAL_WHERE
    mov     rsi, [self + condition.slot]
    call    head_print_name
    print   TAB
    mov     rax, [self + condition.outcomes]
    test    eax, OUTCOME_CONTAINS
    jz      .has_index
    or      eax, -1
.has_index:
    and     eax, OUTCOME_LESS | OUTCOME_EQUAL | OUTCOME_GREATER
    lea     rsi, [head_operators]
    lea     rsi, [rsi + rax * 4]
    call    printer_string
    mov     rsi, [self + condition.text]
    mov     rdx, [self + condition.text_size]
    call    field_print_text
    print   LF
    restore
    ret
endproc

; head_print_figure: print the line of a figure.
;   in:    rdi = printer*; rsi = figure*
;   out:   rdi is kept
proc head_print_figure
    alias   self,   rbx
    alias   target, rbp
    save    self, target

    mov     self, rsi
    mov     target, rdi
    print   PARTIAL_FIGURE, TAB
    mov     rdi, [self + figure.aggregate]
    call    aggregate_at
    follow  rsi, rax + aggregate.name
    mov     rdi, target
    call    printer_string
    cmp     qword [self + figure.aggregate], AGGREGATE_PERCENTILE
    jne     .column

    mov     rdi, [target + printer.cursor]
    lea     rsi, [self + figure.rank]
    mov     edx, 1
    mov     ecx, PERCENT_DECIMALS
    mov     r8d, ecx
    call    decimal_write_integer
.drop_zero:
    dec     rax
    cmp     byte [rax], '0'
    je      .drop_zero
    cmp     byte [rax], '.'
    lea     rsi, [rax + 1]
    cmove   rsi, rax
    mov     rdi, target
    call    printer_commit
.column:
    mov     rsi, [self + figure.slot]
    cmp     rsi, NO_SLOT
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
    alias   next, rbx
    alias   left, rbp
    save    next, left

    cmp     qword [the_plan + plan.is_classic], 0
    jne     .done
    print   PARTIAL_NAMES
    lea     next, [the_plan + plan.figures]
    mov     left, [the_plan + plan.figure_count]
.next_figure:
    mov     rsi, [next + figure.title]
    mov     rdx, [next + figure.title_size]
    call    field_print_text
    add     next, figure_size
    dec     left
    jnz     .next_figure
    print   LF
.done:
    restore
    ret
endproc
