; Completing the plan, once the first file's header has named the columns, or
; the first partial has brought its question.

%include "include/macros.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/plan/figures.inc"
%include "1brc/plan/options.inc"
%include "1brc/plan/title.inc"

EXTRA_DECIMALS equ 4                    ; of a rounded figure, beyond those of the values

variable plan_is_complete, 1, 1

; plan_complete: fix whatever is still open. A second call does nothing.
;   fails: with a usage error
proc plan_complete
    cmp     byte [plan_is_complete], 0
    jne     .done
    mov     byte [plan_is_complete], 1
    cmp     byte [the_plan + plan.merge], 0
    jne     complete_merge
    invoke  uses_choose, 0
    call    complete_columns
    call    figures_entitle
    call    complete_answer
    call    schedule_steps
    jmp     complete_shapes
.done:
    ret
endproc

; plan_complete_by: complete the plan with the names in a file, unless that has been done.
;   in:    rdi = heading*, rsi = the position of each pick in it
;   fails: with a usage error
proc plan_complete_by
    cmp     byte [plan_is_complete], 0
    jne     plan_complete
    save    rdi, rsi
    invoke  title_terms, rdi, rsi, &[the_plan + plan.keys], [the_plan + plan.key_count]
    restore
    invoke  title_terms, rdi, rsi, &[the_plan + plan.subjects], [the_plan + plan.subject_count]
    jmp     plan_complete
endproc

; complete_merge: complete a plan whose subjects and shapes came from a partial. So
; did its figures, unless they are the classic ones.
;   fails: with a usage error
proc complete_merge
    alias   current, r8
    alias   left,    r9

    lea     current, [the_plan + plan.figures - figure_size]
    mov     left, [the_plan + plan.figure_count]
    test    left, left
    jnz     .next_figure
    call    figures_choose
    lea     current, [the_plan + plan.figures]
    mov     left, [the_plan + plan.figure_count]
.next_classic:
    cmp     qword [current + figure.aggregate], AGGREGATE_COUNT
    je      .advance
    mov     qword [current + figure.subject], 0
.advance:
    add     current, figure_size
    dec     left
    jnz     .next_classic
    jmp     complete_answer

    ; A column's title is that of its figures, up to the last underscore.
.next_figure:
    add     current, figure_size
    dec     left
    js      complete_answer
    imul    rax, [current + figure.subject], term_size
    test    rax, rax
    js      .next_figure
    mov     rsi, [current + figure.title]
    mov     rdx, [current + figure.title_size]
.shorten:
    dec     rdx
    js      .next_figure
    cmp     byte [rsi + rdx], '_'
    jne     .shorten
    lea     rcx, [the_plan + plan.subjects]
    mov     [rcx + rax + term.title], rsi
    mov     [rcx + rax + term.title_size], rdx
    jmp     .next_figure
endproc

; complete_columns: give a title to each key and subject that no file gave one, and set
; plan.is_simple.
proc complete_columns
    mov     rax, [the_plan + plan.is_classic]
    cmp     qword [the_plan + plan.test_count], 0
    sete    cl
    and     al, cl
    mov     [the_plan + plan.is_simple], rax
    invoke  complete_terms, &[the_plan + plan.keys], [the_plan + plan.key_count]
    pass    &[the_plan + plan.subjects], [the_plan + plan.subject_count]
    jmp     complete_terms
endproc

; complete_terms: do so for an array.
;   in:    rdi = its first term*, rsi = their count
proc complete_terms
    save    current=rdi, left=rsi
    sub     current, term_size
.next_term:
    add     current, term_size
    dec     left
    js      .done
    mov     rcx, [current + term.number]
    mov     rdx, [current + term.base_size]
    test    rcx, rcx
    js      .not_simple
    cmp     rdx, [current + term.name_size]
    je      .entitle
.not_simple:
    mov     qword [the_plan + plan.is_simple], 0
.entitle:
    cmp     qword [current + term.title], 0
    jne     .next_term
    xor     eax, eax
    test    rcx, rcx
    cmovnz  edx, eax
    invoke  title_term, current, [current + term.name], rdx, rcx
    jmp     .next_term
.done:
    restore
    ret
endproc

; complete_shapes: lay out the states that the subjects need.
proc complete_shapes
    save    subject

    call    shape_start
    xor     subject.d, subject.d
.next_subject:
    cmp     subject, [the_plan + plan.subject_count]
    je      .done
    imul    eax, subject.d, term_size
    lea     rcx, [the_plan + plan.subjects]
    mov     rsi, [rcx + rax + term.needs]
    invoke  shape_add_subject, subject.d, rsi
    inc     subject
    jmp     .next_subject
.done:
    restore
    ret
endproc

; complete_decimals: set the decimals of each figure, by its kind.
proc complete_decimals
    save    current, left

    lea     current, [the_plan + plan.figures]
    mov     left, [the_plan + plan.figure_count]
.next_figure:
    invoke  aggregate_at, [current + figure.aggregate]
    cmp     dword [rax + aggregate.kind], FIGURE_EXACT
    je      .advance
    mov     qword [current + figure.more_decimals], -WIDE_DECIMALS  ; whatever the values have
    cmp     dword [rax + aggregate.kind], FIGURE_COUNTED
    je      .advance
    mov     rax, [the_plan + plan.precision]
    test    rax, rax
    jns     .fixed
    xor     eax, eax
    mov     qword [current + figure.more_decimals], EXTRA_DECIMALS
.fixed:
    mov     [current + figure.least_decimals], rax
.advance:
    add     current, figure_size
    dec     left
    jnz     .next_figure
    restore
    ret
endproc

; complete_answer: settle how the result is ordered and printed.
;   fails: with a usage error
proc complete_answer
    call    complete_decimals
    mov     rax, [the_plan + plan.figure_count]
    mov     [the_plan + plan.shown_figures], rax
    cmp     byte [the_plan + plan.chose_output], 0
    jne     .has_output
    mov     qword [the_plan + plan.output], OUTPUT_TABLE
.has_output:
    cmp     qword [the_plan + plan.output], OUTPUT_PARTIAL
    setne   al
    mov     [the_plan + plan.orders_numbers], al
    ; As in SQL, a question without keys has its one row even if no row counted.
    cmp     qword [the_plan + plan.key_count], 0
    sete    cl
    and     al, cl
    mov     [the_plan + plan.shows_no_rows], al
    cmp     qword [the_plan + plan.is_classic], 0
    je      .rank
    call    preset_apply

.rank:
    mov     rdi, [plan_sort_title]
    test    rdi, rdi
    jnz     .by_title
    lea     rax, [the_plan + plan.figures]
    cmp     qword [the_plan + plan.top], -1
    jne     .ranked
    ret

.by_title:
    call    title_find
.ranked:
    mov     [the_plan + plan.sort_figure], rax
    ret
endproc
