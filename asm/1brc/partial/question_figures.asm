; The figures of a partial's question: their aggregates, columns and names.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/aggregate/decimal.inc"
%include "1brc/plan/name.inc"
%include "1brc/partial/read.inc"

variable question_is_named, 1     ; 1 once a partial with a row has given the figures' names
variable question_names_differ, 1 ; 1 once that has been said

; question_column: find a subject in the_plan.
;   in:    rdi = the subject, which is kept
;   out:   rax = term*
proc question_column
    imul    rax, rdi, term_size
    lea     rcx, [the_plan + plan.subjects]
    add     rax, rcx
    ret
endproc

; question_subject: find the subject of a column of numbers or texts.
;   in:    rdi = its number among those, from 1
;   out:   rax = the subject
proc question_subject
    lea     rax, [rdi - 1]
    cmp     rax, [the_plan + plan.subject_count]
    jae     lines_damaged
    ret
endproc

; question_read_figure: add the figure of the current line to the_plan.
;   in:    rdi = the rest of the line
;   out:   rdi = where reading stopped
proc question_read_figure
    alias   result, rbx                 ; figure*
    alias   row,    rbp                 ; aggregate*
    save    result, row, name, index
    frame   RATIO_WORDS * 8

    mov     rax, [the_plan + plan.figure_count]
    cmp     rax, MAX_FIGURES
    jae     lines_damaged
    inc     qword [the_plan + plan.figure_count]
    imul    rax, figure_size
    lea     result, [the_plan + plan.figures]
    add     result, rax
    cmp     byte [rdi], TAB
    jne     lines_damaged
    lea     name, [rdi + 1]

    mov     index, -1
.next_aggregate:
    inc     index
    cmp     index, AGGREGATES
    je      lines_damaged
    invoke  aggregate_at, index
    mov     row, rax
    follow  rsi, row + aggregate.name
    invoke  lines_match, name, rsi
    jne     .next_aggregate
    cmp     byte [rdi], 'a'                 ; is it only the start of a longer name?
    jae     .next_aggregate
    mov     [result + figure.aggregate], index
    cmp     index, AGGREGATE_PERCENTILE
    jne     .column
    cmp     byte [rdi], '-'
    je      lines_damaged
    mov     rsi, rsp
    mov     edx, 3
    mov     ecx, PERCENT_DECIMALS
    invoke  decimal_read, rdi, rsi, rdx, rcx, ecx
    mov     rdi, rax
    test    rax, rax
    jz      lines_damaged
    mov     rax, RANK_ONE
    cmp     rax, [rsp]
    jb      lines_damaged
    mov     rax, [rsp]
    mov     [result + figure.rank], rax

.column:
    mov     qword [result + figure.subject], NO_SUBJECT
    cmp     byte [rdi], TAB
    je      .has_column
    cmp     index, AGGREGATE_COUNT
    jne     lines_damaged
    jmp     .done
.has_column:
    inc     rdi
    invoke  lines_number, rdi, -1
    mov     name, rdi
    invoke  question_subject, rax
    mov     [result + figure.subject], rax
    mov     rdi, rax
    cmp     rdi, [the_plan + plan.number_count]
    jb      .add_needs
    cmp     dword [row + aggregate.reads_numbers], 0
    jne     lines_damaged
.add_needs:
    call    question_column
    mov     ecx, [row + aggregate.needs]
    or      [rax + term.needs], rcx
    mov     rdi, name
.done:
    restore
    ret
endproc

; question_is_numbered: tell whether a title is like col3_sum or col-1_sum, as without a header.
;   in:  rax = the title, with 4 readable bytes
;   out: the zero flag if so; only rax changes
proc question_is_numbered
    mov     eax, [rax]
    cmp     eax, "col-"
    je      .done
    sub     eax, "col1"
    rol     eax, 8                      ; col3 leaves 00 00 00 02, and that last byte comes down
    cmp     eax, 9 - 1
    ja      .done
    xor     eax, eax
.done:
    ret
endproc

; question_compare_name: give notice, once, if the_text is another name than a figure has.
; A column that is chosen by number may be in another place in another job's file.
;   in:  rdi = the rest of the line, which is kept; rsi = figure*
;   out: nothing
proc question_compare_name
    save    rest=rdi, known=rsi

    cmp     byte [question_names_differ], 0
    jne     .done
    mov     rdi, [the_text + unescaped.start]
    mov     rsi, [the_text + unescaped.size]
    mov     rdx, [known + figure.title]
    mov     rcx, [known + figure.title_size]
    mov     rax, rdi
    call    question_is_numbered
    je      .done
    mov     rax, rdx
    call    question_is_numbered
    je      .done
    call    name_matches_latin1
    test    eax, eax
    jnz     .done

    mov     byte [question_names_differ], 1
    lea_string rdi, "%q: taking '%Q' for the figure that is '%Q' in an earlier partial ", \
                    "(a column that is given by name is found in each file)"
    invoke  error_print, rdi, [the_lines + lines.path], [the_text + unescaped.start], \
            [the_text + unescaped.size], [known + figure.title], [known + figure.title_size]
.done:
    mov     rdi, rest
    restore
    ret
endproc

; question_read_names: read the line `names`, and go to the next. A run without rows
; may have seen no header, so the names of a later partial replace its own.
;   in:    nothing
;   out:   nothing
proc question_read_names
    alias   next, rbx                   ; figure*
    save    next, left

    mov     left, [the_plan + plan.figure_count]
    cmp     qword [the_plan + plan.is_classic], 0
    jne     .done
    match   PARTIAL_NAMES
    jne     lines_damaged
    lea     next, [the_plan + plan.figures]
.next_name:
    invoke  text_read_key, rdi, 1
    cmp     byte [question_is_named], 0
    je      .keep
    invoke  question_compare_name, rdi, next
    jmp     .named
.keep:
    call    text_keep
    mov     [next + figure.title], rax
    mov     [next + figure.title_size], rdx
.named:
    add     next, figure_size
    dec     left
    jnz     .next_name
    call    lines_end
    call    lines_advance
.done:
    restore
    ret
endproc

; question_has_row: keep the names of the current partial, unless an earlier one had a row.
;   in:    nothing
;   out:   nothing is changed
proc question_has_row
    mov     byte [question_is_named], 1
    ret
endproc
