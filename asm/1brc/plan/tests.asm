; Moving the tests into the plan. Those of one -w stay together. A -w that only has = on one
; column is a list, and further lists on that column follow it, as its alternatives.

%include "include/macros.inc"
%include "1brc/plan/figures.inc"
%include "1brc/plan/suspect.inc"

; tests_place: move them all.
;   in:    rdi = heading* or 0
;   fails: with a usage error
proc tests_place
    save    first=rdi, leader, other, limit, placed
    lea     leader, [filter_tests - condition_size]
    imul    limit, [the_plan + plan.where_count], condition_size
    add     limit, leader               ; the last test
.next_leader:
    add     leader, condition_size
    cmp     leader, limit
    ja      .next_value
    cmp     byte [leader + condition.outcomes], 0
    je      .next_leader
    invoke  tests_are_list, leader, leader, first
    test    eax, eax
    jnz     .list
    invoke  tests_move, leader, 0, first
    jmp     .next_leader

.list:
    mov     other, leader
.move:
    invoke  tests_move, other, leader, first
    mov     placed, rax
.next_other:
    add     other, condition_size
    cmp     other, limit
    ja      .next_leader
    cmp     byte [other - condition_size + condition.join], JOIN_NONE
    jne     .next_other
    invoke  tests_are_list, other, leader, first
    test    eax, eax
    jz      .next_other
    mov     byte [placed + condition.join], JOIN_LISTED
    jmp     .move

    ; The tests that are values keep their places.
.next_value:
    imul    rdi, [the_plan + plan.test_count], condition_size
    lea     rax, [filter_tests]
    add     rdi, rax
    mov     rax, [filter_count]
    cmp     rax, [the_plan + plan.test_count]
    je      .done
    invoke  tests_move, rdi, 0, first
    jmp     .next_value
.done:
    restore
    ret
endproc

; tests_move: append the tests of one -w to the plan, and clear their outcomes to show that.
;   in:    rdi = the first condition*; rsi = a term* that they are to share, or 0; rdx = heading* or 0
;   out:   rax = the last one's condition* in the plan
;   fails: with a usage error
proc tests_move
    save    current=rdi, shared=rsi, first=rdx, placed
.next_test:
    element placed, tests, condition, [the_plan + plan.test_count]
    inc     qword [the_plan + plan.test_count]
    mov     rdi, placed
    mov     rsi, current
    mov     ecx, condition_size
    rep     movsb
    mov     byte [current + condition.outcomes], 0
    test    shared, shared
    jz      .has_term
    invoke  term_copy, placed, shared
.has_term:
    invoke  suspect_judge, placed, first
    add     current, condition_size
    cmp     byte [placed + condition.join], JOIN_NONE
    jne     .next_test
    mov     rax, placed
    restore
    ret
endproc

; tests_are_list: tell whether a -w is a list on some column.
;   in:    rdi = its first condition*; rsi = that column's term*; rdx = heading* or 0
;   out:   eax = 1 or 0
proc tests_are_list
    save    current=rdi, wanted=rsi, first=rdx
    frame   2 * term_size
    invoke  tests_copy_numbered, rsp, wanted, first
.next_test:
    xor     eax, eax
    cmp     word [current + condition.outcomes], OUTCOME_EQUAL ; and .is_negated
    jne     .done
    cmp     byte [current + condition.bound], BOUND_COLUMN
    je      .done
    cmp     byte [current + condition.join], JOIN_AND
    je      .done
    invoke  tests_copy_numbered, &[rsp + term_size], current, first
    invoke  term_equals, rsp, &[rsp + term_size]
    test    eax, eax
    jz      .done
    add     current, condition_size
    cmp     byte [current - condition_size + condition.join], JOIN_NONE
    jne     .next_test
.done:
    restore
    ret
endproc

; tests_copy_numbered: copy a term, with its number from 1 where a heading tells that. So a name
; and a number may turn out to be one column.
;   in:    rdi = the copy's term*, rsi = the original's; rdx = heading* or 0
proc tests_copy_numbered
    save    copy=rdi, first=rdx

    call    term_copy
    test    first, first
    jz      .done
    invoke  term_locate, copy, first
    cmp     edx, LOCATED_FIELD
    jb      .done
    test    rax, rax
    jns     .store
    cmp     byte [first + heading.is_ragged], 0
    jne     .store
    add     rax, [first + heading.count]
    inc     rax
.store:
    mov     [copy + term.number], rax
.done:
    restore
    ret
endproc
