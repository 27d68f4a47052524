; Tests that are values. Each is read like an argument of -w, once no field has turned out to have
; its text as a name. Its conditions follow those of -w.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/plan/formula_text.inc"
%include "1brc/plan/groups.inc"
%include "1brc/plan/operator.inc"
%include "1brc/plan/options.inc"
%include "1brc/plan/question.inc"
%include "1brc/plan/title.inc"

struc cutting
    .condition: resb condition_size
    .text:      resb MAX_FORMULA_SIZE + PLAN_PADDING
                alignb 8
endstruc

; values_note_columns: note what the columns after a test's first use, as b and c in `a<$b or c=1`.
; That decides how a file is read, and which groups of -e are left for the key.
;   in:    rdi = parser*; rsi, rdx = the start and end of a test, of at most MAX_FORMULA_SIZE bytes
;   fails: as groups_find
proc values_note_columns
    save    self=rdi, cursor, after, known, size
    frame   cutting_size

    ; filter_cut_right asks for the form of a right side, which may have tests again.
    cmp     qword [self + parser.form_only], 0
    jne     .done
    lea     cursor, [rsp + cutting.text]
    mov     rdi, cursor
    mov     rcx, rdx
    sub     rcx, rsi
    rep     movsb
    xor     eax, eax
    mov     ecx, PLAN_PADDING
    rep     stosb
.next_test:
    mov     rdi, rsp
    xor     eax, eax
    mov     ecx, condition_size
    rep     stosb
    invoke  operator_find, cursor
    mov     after, rdx
    mov     known, rcx
    mov     size, rax
    sub     size, cursor
    jbe     .done
    lea     rax, [rsp + cutting.text]
    cmp     cursor, rax
    je      .right
    invoke  values_note_column, self, cursor, size
.right:
    invoke  term_read, rsp, cursor, size
    test    eax, eax
    js      .done
    invoke  filter_cut_right, rsp, after, known
    mov     cursor, rax
    cmp     byte [rsp + condition.bound], BOUND_COLUMN
    jne     .advance
    invoke  values_note_column, self, [rsp + condition.text], [rsp + condition.text_size]
.advance:
    cmp     byte [rsp + condition.join], JOIN_NONE
    jne     .next_test
.done:
    restore
    ret
endproc

; values_note_column: do so for one. Its faults are left to values_read_tests.
;   in:    as formula_term
proc values_note_column
    save    self=rdi, count
    mov     count, [self + parser.node_count]
    call    formula_term
    mov     [self + parser.node_count], count
    mov     qword [self + parser.fault], 0
    restore
    ret
endproc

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
