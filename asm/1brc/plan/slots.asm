; Giving each use of a column its slot, in the order that plan.inc describes:
; values, keys, texts, tests. Figures of one column share a slot.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/plan/figures.inc"
%include "1brc/plan/interpret.inc"

; slots_choose: fix the plan's figures, slots and tests. A second call does nothing.
;   in:    rdi = the first file's heading*, or 0 if there is none
;   fails: with a usage error
proc slots_choose
    save    first

    cmp     qword [the_plan + plan.figure_count], 0
    jne     .done
    mov     first, rdi
    call    interpret_columns
    call    figures_choose

    invoke  slots_place_figures, 1
    mov     rax, [the_plan + plan.slot_count]
    mov     [the_plan + plan.first_key], rax
    call    slots_place_keys
    mov     rax, [the_plan + plan.slot_count]
    mov     [the_plan + plan.first_text], rax
    invoke  slots_place_figures, 0
    mov     rax, [the_plan + plan.slot_count]
    mov     [the_plan + plan.first_test], rax
    invoke  slots_place_tests, first
.done:
    restore
    ret
endproc

; slots_add: give a column the next slot.
;   in:    rdi = column*
;   out:   rax = the slot
;   fails: with a usage error
proc slots_add
    mov     rsi, rdi
    mov     rax, [the_plan + plan.slot_count]
    cmp     rax, MAX_SLOTS
    je      .too_many
    inc     qword [the_plan + plan.slot_count]
    imul    ecx, eax, column_size
    lea     rdi, [the_plan + plan.columns]
    add     rdi, rcx
    push    rax
    call    column_copy
    pop     rax
    ret

.too_many:
    pass    "a question uses at most %u columns", MAX_SLOTS
    jmp     error_usage
endproc

; slots_find: find a column among some slots.
;   in:  rdi = column*, rsi = the first slot, rdx = the slot after the last
;   out: rax = its slot, or NO_SLOT
proc slots_find
    save    wanted=rdi, slot, limit

    lea     slot, [rsi - 1]
    mov     limit, rdx
.next_slot:
    inc     slot
    mov     rax, NO_SLOT
    cmp     slot, limit
    je      .done
    imul    eax, slot.d, column_size
    lea     rdi, [the_plan + plan.columns]
    add     rdi, rax
    invoke  column_equals, rdi, wanted
    test    eax, eax
    jz      .next_slot
    mov     rax, slot
.done:
    restore
    ret
endproc

; slots_place_figures: give slots to the figures that read numbers, or to the others.
;   in: edi = aggregate.reads_numbers of those to place
proc slots_place_figures
    save    numbers=edi, current, source, left, needs

    lea     current, [the_plan + plan.figures]
    lea     source, [figures_origins]
    mov     left, [the_plan + plan.figure_count]
.next_figure:
    cmp     qword [source + origin.column], 0
    je      .advance
    invoke  aggregate_at, [current + figure.aggregate]
    cmp     numbers.d, [rax + aggregate.reads_numbers]
    jne     .advance
    mov     needs.d, [rax + aggregate.needs]
    or      needs.d, 1 << AGGREGATE_COUNT
    invoke  slots_share, [source + origin.column], [current + figure.aggregate]
    mov     [current + figure.slot], rax
    imul    eax, column_size
    lea     rcx, [the_plan + plan.columns]
    or      [rcx + rax + column.needs], needs
.advance:
    add     current, figure_size
    add     source, origin_size
    dec     left
    jnz     .next_figure
    restore
    ret
endproc

; slots_share: find or add the slot of a figure. Until the keys are placed that
; is a value slot. Then it is a text slot, though a value slot can count too.
;   in:  rdi = column*, rsi = the figure's aggregate
;   out: rax = the slot
proc slots_share
    save    wanted=rdi

    cmp     rsi, AGGREGATE_COUNT
    jne     .own_range
    invoke  slots_find, rdi, 0, [the_plan + plan.first_key]
    cmp     rax, NO_SLOT
    jne     .done
.own_range:
    invoke  slots_find, wanted, [the_plan + plan.first_text], [the_plan + plan.slot_count]
    cmp     rax, NO_SLOT
    jne     .done
    invoke  slots_add, wanted
.done:
    restore
    ret
endproc

; slots_place_keys: give each key column a slot.
proc slots_place_keys
    save    current, left

    lea     current, [question_keys]
    mov     left, [the_plan + plan.key_count]
    cmp     qword [current + column.name], 0
    jne     .next_key
    invoke  column_default, current, 1
.next_key:
    dec     left
    js      .done
    invoke  slots_add, current
    add     current, column_size
    jmp     .next_key
.done:
    restore
    ret
endproc

; slots_place_tests: put the tests into the plan, each with a slot of its own.
; The further tests with = on one column follow the first, and share its slot.
;   in: rdi = heading* or 0
proc slots_place_tests
    alias   placed, r15     ; the plan's last condition
    save    first=rdi, leader, other, limit, slot, placed

    lea     leader, [filter_tests]
    imul    limit, [filter_count], typed_test_size
    add     limit, leader
    sub     leader, typed_test_size
    lea     placed, [the_plan + plan.tests - condition_size]
.next_leader:
    add     leader, typed_test_size
    cmp     leader, limit
    je      .done
    cmp     qword [leader + typed_test.is_placed], 0
    jne     .next_leader
    invoke  slots_add, &[leader + typed_test.column]
    mov     slot, rax
    mov     other, leader
.place:
    mov     qword [other + typed_test.is_placed], 1
    inc     qword [the_plan + plan.test_count]
    add     placed, condition_size
    mov     rdi, placed
    lea     rsi, [other + typed_test.condition]
    mov     ecx, condition_size
    rep movsb
    mov     [placed + condition.slot], slot
    cmp     qword [placed + condition.outcomes], OUTCOME_EQUAL
    jne     .next_leader
.next_other:
    add     other, typed_test_size
    cmp     other, limit
    je      .next_leader
    cmp     qword [other + typed_test.condition + condition.outcomes], OUTCOME_EQUAL
    jne     .next_other
    invoke  slots_same_field, &[leader + typed_test.column], &[other + typed_test.column], first
    test    eax, eax
    jz      .next_other
    mov     qword [placed + condition.or_next], 1
    jmp     .place
.done:
    restore
    ret
endproc

; slots_same_field: tell whether two columns are one, though one may be a name
; and the other a number.
;   in:  rdi, rsi = column*; rdx = heading* or 0
;   out: eax = 1 or 0
proc slots_same_field
    save    first=rdx, other=rsi
    frame   2 * column_size

    invoke  slots_copy_numbered, rsp, rdi, first
    invoke  slots_copy_numbered, &[rsp + column_size], other, first
    invoke  column_equals, rsp, &[rsp + column_size]
    restore
    ret
endproc

; slots_copy_numbered: copy a column, with its number from 1 where a heading tells that.
;   in: rdi = the copy's column*, rsi = the original's; rdx = heading* or 0
proc slots_copy_numbered
    save    copy=rdi, first=rdx

    call    column_copy
    test    first, first
    jz      .done
    invoke  column_locate, copy, first
    cmp     edx, LOCATED_FIELD
    jb      .done
    test    rax, rax
    jns     .store
    cmp     byte [first + heading.is_ragged], 0
    jne     .store
    add     rax, [first + heading.count]
    inc     rax
.store:
    mov     [copy + column.number], rax
.done:
    restore
    ret
endproc
