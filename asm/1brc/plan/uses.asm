; Putting the question's terms into the plan: its subjects, keys and tests, and the picks
; that they come from. Figures of one column share a subject.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/pattern/pattern.inc"
%include "1brc/plan/figures.inc"
%include "1brc/plan/interpret.inc"
%include "1brc/plan/rivals.inc"

variable uses_may_hide, 1, 1

; uses_choose: fix the plan's figures, subjects, keys, tests and picks. A second call does nothing.
;   in:    rdi = the first file's heading*, or 0 if there is none
;   fails: with a usage error
proc uses_choose
    save    first=rdi
    cmp     qword [the_plan + plan.figure_count], 0
    jne     .done
    test    first, first
    jz      .interpret
    mov     al, [first + heading.is_open]
    mov     [term_is_exact], al
.interpret:
    call    interpret_columns
    invoke  figures_choose, first

    for_each uses_place_figure, figures, figure, figure_count, 1
    mov     rax, [the_plan + plan.subject_count]
    mov     [the_plan + plan.number_count], rax
    cmp     qword [the_plan + plan.keys + term.name], 0
    jne     .has_keys
    mov     qword [the_plan + plan.keys + term.number], 1
.has_keys:
    for_each uses_pick, keys, term, key_count
    for_each uses_place_figure, figures, figure, figure_count, 0
    invoke  tests_place, first
    for_each uses_pick_sides, tests, condition, test_count
    call    uses_place_extractions

    ; The last picks are for the names that were read as arithmetic.
    mov     rax, [the_plan + plan.pick_count]
    mov     [the_plan + plan.first_rival], rax
    invoke  plan_each, &[uses_pick], &[rivals_terms], term_size, [rivals_count]
    test    first, first
    jz      .done
    mov     al, [first + heading.may_hide]
    mov     [uses_may_hide], al
.done:
    restore
    ret
endproc

; uses_find: find a term in a part of an array.
;   in:    rdi = term*, rsi = the array; rdx, rcx = the first index, and the end
;   out:   rax = its index, or that end
proc uses_find
    save    wanted=rdi, terms=rsi, index=rdx, limit=rcx
    dec     index
.next_term:
    inc     index
    cmp     index, limit
    je      .done
    imul    rdi, index, term_size
    invoke  term_equals, &[terms + rdi], wanted
    test    eax, eax
    jz      .next_term
.done:
    mov     rax, index
    restore
    ret
endproc

; uses_intern: find a term in the last part of an array, or append a copy.
;   in:    rdi = term*, rsi = the array, rdx = the part's first index, rcx = the address of
;          the array's count
;   out:   rax = the index
;   fails: with a usage error
proc uses_intern
    save    wanted=rdi, terms=rsi, count=rcx
    invoke  uses_find, rdi, rsi, rdx, [count]
    cmp     rax, [count]
    jne     .done
    cmp     rax, MAX_PICKS
    je      .too_many
    inc     qword [count]
    imul    rdi, rax, term_size
    invoke  term_copy, &[terms + rdi], wanted
.done:
    restore
    ret

.too_many:
    invoke  error_usage, "a question uses at most %u columns", MAX_PICKS
endproc

%if MAX_PICKS != MAX_SUBJECTS
    %error uses_intern fills both arrays
%endif

; uses_pick: give a term its pick, and so all that it is derived from.
;   in:    rdi = term*
;   out:   rax = the pick; NO_PICK if it has only constants
;   fails: with a usage error
proc uses_pick
    save    self=rdi
    frame   term_size
    mov     rax, NO_PICK
    cmp     qword [self + term.step], STEP_CONSTANT
    je      .done
    mov     rdi, [self + term.left]
    test    rdi, rdi
    jnz     .derived
    invoke  term_copy, rsp, self
    invoke  term_drop_suffix, rsp
    invoke  uses_intern, rsp, &[the_plan + plan.picks], 0, &[the_plan + plan.pick_count]
.done:
    mov     [self + term.pick], rax
    restore
    ret

.derived:
    cmp     qword [self + term.step], STEP_VERDICT
    jne     .first
    invoke  uses_pick, [rdi + term.right]
    jmp     .done
.first:
    call    uses_pick
    mov     rdi, [self + term.right]
    test    rdi, rdi
    jz      .done
    mov     [self + term.pick], rax
    call    uses_pick
    cmp     qword [self + term.pick], NO_PICK
    cmovne  rax, [self + term.pick]
    jmp     .done
endproc

; uses_place_figure: give a figure its subject, if it is one of those that read numbers, or not.
;   in:    rdi = figure*; esi = aggregate.reads_numbers of those to place
proc uses_place_figure
    save    current=rdi, needs
    cmp     qword [current + figure.term], 0
    je      .done
    invoke  aggregate_at, [current + figure.aggregate]
    cmp     esi, [rax + aggregate.reads_numbers]
    jne     .done
    mov     needs.d, [rax + aggregate.needs]
    or      needs.d, 1 << AGGREGATE_COUNT
    invoke  uses_share, [current + figure.term], [current + figure.aggregate]
    mov     [current + figure.subject], rax
    element rax, subjects, term, rax
    or      [rax + term.needs], needs
.done:
    restore
    ret
endproc

; uses_share: find or add the subject of a figure. Until plan.number_count is set, that is
; one of numbers. Then it is one of texts, though numbers can be counted too.
;   in:    rdi = term*, rsi = the figure's aggregate
;   out:   rax = the subject
proc uses_share
    save    wanted=rdi, aggregate=rsi
    call    uses_pick
    cmp     aggregate, AGGREGATE_COUNT
    jne     .own_kind
    invoke  uses_find, wanted, &[the_plan + plan.subjects], 0, [the_plan + plan.number_count]
    cmp     rax, [the_plan + plan.number_count]
    jne     .done
.own_kind:
    invoke  uses_intern, wanted, &[the_plan + plan.subjects], [the_plan + plan.number_count], \
            &[the_plan + plan.subject_count]
.done:
    restore
    ret
endproc

; uses_pick_sides: give a test's columns their picks.
;   in:    rdi = condition*
;   fails: with a usage error
proc uses_pick_sides
    save    rdi
    call    uses_pick
    restore
    cmp     byte [rdi + condition.bound], BOUND_COLUMN
    lea     rdi, [rdi + condition.other]
    je      uses_pick
    ret
endproc

; uses_place_extractions: give the columns of -e their picks, and each pattern the picks to fill.
;   fails: with a usage error
proc uses_place_extractions
    save    index
    mov     index, [the_plan + plan.extraction_count]
    jmp     .check_patterns
.next_pattern:
    element rdi, extractions, extraction, index
    call    uses_pick
.check_patterns:
    dec     index
    jns     .next_pattern

    mov     index, [the_plan + plan.pick_count]
.next_pick:
    dec     index
    js      .done
    element rax, picks, term, index
    mov     rax, [rax + term.group]
    movzx   edx, al
    shr     eax, GROUP_BITS
    jz      .next_pick
    dec     eax
    element rax, extractions, extraction, rax
    mov     rcx, [rax + extraction.capture_count]
    inc     qword [rax + extraction.capture_count]
    lea     rax, [rax + extraction.captures + rcx * capture_size]
    imul    edx, span_size
    mov     [rax + capture.pick], index.d
    mov     [rax + capture.offset], edx
    jmp     .next_pick
.done:
    restore
    ret
endproc
