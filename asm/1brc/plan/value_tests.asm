; Tests that are values. Each is read like an argument of -w, once no field has turned out to have
; its text as a name. Its conditions follow those of -w.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/plan/formula.inc"
%include "1brc/plan/groups.inc"
%include "1brc/plan/options.inc"
%include "1brc/plan/question.inc"
%include "1brc/plan/title.inc"

; values_read_tests: give each test's node its first condition, as .right. One that is typed again
; shares that.
;   in:    rdi = heading*
;   fails: with a usage error
proc values_read_tests
    save    first=rdi, node, index, check
    mov     rax, [filter_count]
    mov     [the_plan + plan.where_count], rax
    lea     node, [formula_nodes - term_size]
    mov     index, -1
.next_node:
    add     node, term_size
    inc     index
    cmp     index, [formula_node_count]
    je      .done
    cmp     qword [node + term.step], STEP_VERDICT
    jne     .next_node
    cmp     node, [node + term.left]
    jne     .next_node
    invoke  values_find_earlier, node
    mov     [node + term.right], rax
    test    rax, rax
    jnz     .next_node

    imul    check, [filter_count], condition_size
    lea     rax, [filter_tests]
    add     check, rax
    mov     [node + term.right], check
    mov     rax, [question_test_option]
    mov     [options_current], rax
    invoke  title_join, [node + term.name], [node + term.name_size], rdx, 0
    invoke  filter_add_tests, rax, "a test as a value"
    call    bounds_read
.next_condition:
    invoke  groups_take, &[check + condition.term]
    invoke  formula_resolve, &[check + condition.term], first
    cmp     byte [check + condition.bound], BOUND_COLUMN
    jne     .resolved
    invoke  groups_take, &[check + condition.other]
    invoke  formula_resolve, &[check + condition.other], first
.resolved:
    add     check, condition_size
    cmp     byte [check - condition_size + condition.join], JOIN_NONE
    jne     .next_condition
    jmp     .next_node
.done:
    restore
    ret
endproc

; values_find_earlier: find the conditions of an earlier node with the same test.
;   in:    rdi = a test's node
;   out:   rax = its first condition*, or 0
proc values_find_earlier
    save    node=rdi, other
    lea     other, [formula_nodes - term_size]
.next_node:
    add     other, term_size
    cmp     other, [other + term.left]
    jne     .next_node
    invoke  text_compare, [other + term.name], [other + term.name_size], [node + term.name], \
            [node + term.name_size]
    jne     .next_node
    mov     rax, [other + term.right]
    restore
    ret
endproc
