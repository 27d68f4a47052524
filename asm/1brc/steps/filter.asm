; The tests of -w. Each gives every row an outcome, such as "less", in a loop of its
; own. Which outcomes pass, and whether the test has alternatives, is then applied
; to 16 rows at a time.

%include "include/macros.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/compare.inc"

VECTOR equ 16

struc filtering
    .outcomes: resb BLOCK_ROWS
    .passed:   resb BLOCK_ROWS          ; not 0 once one of the alternatives has held
endstruc

; filter_rows: drop the rows of a block that fail a test. A row that is left is
; rejected if a test had to order a field that is no number.
;   in:    rdi = worker*, with rows
proc filter_rows
    alias   self,  rbx
    alias   check, rbp
    alias   left,  r12
    alias   slot,  r13
    alias   zeros, xmm2

    cmp     qword [the_plan + plan.test_count], 0
    jne     .has_tests
    ret

.has_tests:
    save    self=rdi, check, left, slot
    frame   filtering_size
    lea     check, [the_plan + plan.tests]
    mov     left, [the_plan + plan.test_count]
.next_group:
    lea     rdi, [rsp + filtering.passed]
    xor     eax, eax
    mov     ecx, BLOCK_ROWS / 8
    rep stosq
.next_test:
    invoke  filter_compare, self, check, &[rsp + filtering.outcomes]

    movzx   eax, byte [check + condition.outcomes]
    imul    eax, 0x01010101
    movd    xmm1, eax
    pshufd  xmm1, xmm1, 0
    pxor    zeros, zeros
    xor     ecx, ecx
.next_vector:
    movdqu  xmm0, [rsp + filtering.outcomes + rcx]
    movdqu  xmm3, [rsp + filtering.passed + rcx]
    pand    xmm0, xmm1
    por     xmm0, xmm3
    movdqu  [rsp + filtering.passed + rcx], xmm0
    cmp     qword [check + condition.or_next], 0
    jne     .undecided
    pcmpeqb xmm0, zeros
    por     xmm0, [self + worker.dropped + rcx]
    movdqa  [self + worker.dropped + rcx], xmm0
.undecided:
    add     ecx, VECTOR
    cmp     rcx, [self + worker.rows]
    jb      .next_vector

    mov     rax, [check + condition.or_next]
    add     check, condition_size
    dec     left
    jz      .tested
    test    rax, rax
    jnz     .next_test
    jmp     .next_group

.tested:
    mov     slot, [the_plan + plan.first_test]
.next_slot:
    invoke  values_reject, self, slot, PROBLEM_MISSING
    inc     slot
    cmp     slot, [the_plan + plan.slot_count]
    jb      .next_slot

    mov     qword [self + worker.has_dropped], 1
    pass    self, 0
    restore
    jmp     drop_rows
endproc

; filter_compare: give each row of a block its outcome under one test.
;   in:    rdi = worker*; rsi = condition*; rdx = room for the outcomes
proc filter_compare
    save    self=rdi, check=rsi, outcomes=rdx, column

    cells_of column, [check + condition.slot]

    lea     rax, [compare_contents]
    test    byte [check + condition.outcomes], OUTCOME_CONTAINS | OUTCOME_LACKS
    jnz     .as_text
    cmp     qword [check + condition.is_number], 0
    jne     .as_number
    lea     rax, [compare_texts]
.as_text:
    mov     rdi, column
    mov     rsi, [self + worker.rows]
    pass    rdi, rsi, outcomes, [check + condition.text], [check + condition.text_size]
    restore
    jmp     rax

.as_number:
    invoke  values_read, self, [check + condition.slot], WIDE_SIZE
    invoke  values_note, self, [check + condition.slot]
    mov     rcx, [check + condition.value]
    mov     r8, [check + condition.value + 8]
    invoke  compare_values, column, [self + worker.rows], outcomes
    cmp     qword [column + cells.has_problems], 0
    jne     .unordered
.done:
    restore
    ret

    ; Under = and != a field that is no number has an outcome, and so no problem.
    ; Under the others it passes for now, to be rejected if no other test drops its row.
.unordered:
    mov     eax, [check + condition.outcomes]
    and     eax, OUTCOME_LESS | OUTCOME_GREATER     ; the parity is even for neither or both
    setpo   dl
    neg     dl
    or      dl, OUTCOME_UNORDERED
    mov     rcx, [self + worker.rows]
.next_row:
    mov     al, [column + cells.problems + rcx - 1]
    test    al, al
    jz      .advance
    mov     [outcomes + rcx - 1], dl
    cmp     al, PROBLEM_MISSING
    jne     .advance
    mov     byte [outcomes + rcx - 1], OUTCOME_UNORDERED
.advance:
    dec     rcx
    jnz     .next_row
    cmp     dl, OUTCOME_UNORDERED
    jne     .done
    mov     rdi, column
    restore
    jmp     cells_clear_problems
endproc
