; Completing the plan, once the first file's header has named the columns, or
; the first partial has brought its question.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/text.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/plan/clauses.inc"
%include "1brc/plan/figures.inc"
%include "1brc/plan/having.inc"
%include "1brc/plan/interpret.inc"
%include "1brc/plan/options.inc"
%include "1brc/plan/title.inc"

variable plan_is_complete, 1, 1
variable plan_is_undecided, 1, 1

; plan_complete: fix whatever is still open. A second call does nothing.
;   fails: with a usage error
proc plan_complete
    cmp     byte [plan_is_complete], 0
    jne     .done
    mov     byte [plan_is_complete], 1
    cmp     byte [the_plan + plan.merge], 0
    jne     complete_ranking
    invoke  uses_choose, 0
    for_each complete_term, picks, term, pick_count
    for_each complete_term, keys, term, key_count
    for_each complete_term, subjects, term, subject_count
    for_each figures_entitle, figures, figure, figure_count
    call    complete_answer
    call    complete_ranking
    call    schedule_steps
    cmp     qword [the_plan + plan.output], OUTPUT_PARTIAL
    jne     complete_shapes
    call    clauses_record
    invoke  preset_abridge, rax
    jmp     complete_shapes
.done:
    ret
endproc

; plan_complete_without_rows: complete the plan, if no file had a first row to do that.
;   fails: with a usage error
proc plan_complete_without_rows
    cmp     byte [plan_is_complete], 0
    jne     plan_complete
    call    interpret_needs_heading
    mov     [plan_is_undecided], al

    ; Where the format is known, as for -k 0, -k alone counts.
    cmp     qword [the_plan + plan.from], 0
    je      plan_complete
    call    question_has_keys_alone
    test    eax, eax
    jz      plan_complete
    invoke  items_take_list, &[figures_count_alone]
    jmp     plan_complete
endproc

; plan_complete_by: complete the plan with the names in a file, unless that has been done.
;   in:    rdi = heading*, rsi = the position of each pick in it
;   fails: with a usage error
proc plan_complete_by
    cmp     byte [plan_is_complete], 0
    jne     plan_complete
    mov     [per_positions], rsi
    save    first=rdi, positions=rsi
    for_each title_by_heading, keys, term, key_count, first, positions
    for_each title_by_heading, subjects, term, subject_count, first, positions
    restore
    jmp     plan_complete
endproc

; plan_complete_recall: fix all that the rows of partials need, after the first one's clauses.
; The ranking is left to plan_complete, since a later partial may give the figures' titles.
;   in:    rdi = the number of key columns
;   out:   eax = 0 or CLAUSE_DAMAGED
proc plan_complete_recall
    call    recall_finish
    test    eax, eax
    jnz     .done
    call    complete_answer
    call    complete_shapes
    xor     eax, eax
.done:
    ret
endproc

; complete_term: give a term a title, if no file gave it one.
;   in:    rdi = term*
proc complete_term
    mov     rsi, [rdi + term.name]
    mov     rdx, [rdi + term.base_size]
    mov     rcx, [rdi + term.number]
    xor     eax, eax
    test    rcx, rcx
    cmovnz  edx, eax
    cmp     [rdi + term.title], rax
    je      title_term
    ret
endproc

; complete_shapes: lay out the subjects' states, and tell the samples which figures they are for.
proc complete_shapes
    save    subject

    call    shape_start
    xor     subject.d, subject.d
.next_subject:
    cmp     subject, [the_plan + plan.subject_count]
    je      .laid_out
    element rax, subjects, term, subject
    mov     rsi, [rax + term.needs]
    cmp     subject, [the_plan + plan.number_count]
    jb      .has_needs
    or      rsi, 1 << AGGREGATE_NA
.has_needs:
    invoke  shape_add_subject, subject.d, rsi
    inc     subject
    jmp     .next_subject
.laid_out:
    cmp     qword [the_plan + plan.output], OUTPUT_PARTIAL
    je      .done
    for_each percentile_note_figure, figures, figure, figure_count
.done:
    restore
    ret
endproc

; complete_decimals: set the decimals of a figure, by its kind.
;   in:    rdi = figure*
proc complete_decimals
    save    current=rdi

    invoke  aggregate_at, [current + figure.aggregate]
    mov     ecx, [rax + aggregate.kind]
    cmp     ecx, FIGURE_EXACT
    je      .done
    mov     qword [current + figure.more_decimals], -WIDE_DECIMALS ; whatever the values have
    cmp     ecx, FIGURE_COUNTED
    je      .done
    mov     rax, [the_plan + plan.precision]
    test    rax, rax
    jns     .fixed
    mov     qword [current + figure.stretches], STRETCH_ALWAYS
    mov     eax, EXTRA_DECIMALS
    cmp     ecx, FIGURE_PERCENT
    je      .fixed
    mov     [current + figure.more_decimals], rax
    xor     eax, eax
.fixed:
    mov     [current + figure.least_decimals], rax
.done:
    restore
    ret
endproc

; complete_answer: settle how the result is printed, and how its keys are ordered.
proc complete_answer
    for_each complete_decimals, figures, figure, figure_count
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
    jmp     preset_apply
endproc

; complete_ranking: find the figures and the key columns that choose and rank the rows.
;   fails: with a usage error
proc complete_ranking
    for_each complete_check_json, figures, figure, figure_count
    invoke  plan_each, &[having_bind], &[having_demands], demand_size, [having_count]
    mov     rdi, [plan_per_names]
    test    rdi, rdi
    jz      .find_figure
    call    per_choose
.find_figure:
    mov     rdi, [plan_sort_title]
    test    rdi, rdi
    jnz     .by_title
    lea     rax, [the_plan + plan.figures]
    cmp     qword [the_plan + plan.top], -1
    jne     .ranked
    ret

.by_title:
    invoke  title_find, rdi, "sort"
.ranked:
    mov     [the_plan + plan.sort_figure], rax
    ret
endproc

; complete_check_json: refuse a title that an object of -f json has for its key.
;   in:    rdi = figure*
;   fails: with a usage error
proc complete_check_json
    cmp     qword [the_plan + plan.output], OUTPUT_JSON
    jne     .done
    invoke  text_compare, [rdi + figure.title], [rdi + figure.title_size], "key", 3
    lea_string rdi, "-f json calls the key 'key', so no figure can have that title"
    je      error_usage
.done:
    ret
endproc
