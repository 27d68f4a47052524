; The tests of -w. Each gives every row an outcome, such as "less", in a loop of its
; own. Which outcomes pass, and whether the test has alternatives, is then applied
; to 16 rows at a time.

%include "include/macros.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/compare.inc"

VECTOR equ 16

struc testing
    .outcomes: resb BLOCK_ROWS
    .passed:   resb BLOCK_ROWS          ; not 0 once one of the alternatives has held
endstruc

define_step test

; test_run: flag the rows that fail a test and all its alternatives.
;   in:    as a step, whose argument is the first condition*
proc test_run
    alias   zeros, xmm2
    save    self=rdi, check
    frame   testing_size

    mov     check, [rsi + step.arguments]
    lea     rdi, [rsp + testing.passed]
    xor     eax, eax
    mov     ecx, BLOCK_ROWS / 8
    rep stosq
.next_test:
    invoke  test_compare, self, check, &[rsp + testing.outcomes]

    movzx   eax, byte [check + condition.outcomes]
    imul    eax, 0x01010101
    movd    xmm1, eax
    pshufd  xmm1, xmm1, 0
    pxor    zeros, zeros
    xor     ecx, ecx
.next_vector:
    movdqu  xmm0, [rsp + testing.outcomes + rcx]
    movdqu  xmm3, [rsp + testing.passed + rcx]
    pand    xmm0, xmm1
    por     xmm0, xmm3
    movdqu  [rsp + testing.passed + rcx], xmm0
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
    test    rax, rax
    jnz     .next_test
    mov     qword [self + worker.has_dropped], 1
    restore
    ret
endproc

; test_compare: give each row of a block its outcome under one test.
;   in:    rdi = worker*; rsi = condition*; rdx = room for the outcomes
proc test_compare
    save    self=rdi, check=rsi, outcomes=rdx, column

    cells_of column, [check + term.column]
    lea     rax, [compare_contents]
    test    byte [check + condition.outcomes], OUTCOME_CONTAINS | OUTCOME_LACKS
    jnz     .as_text
    cmp     qword [check + condition.type], TYPE_TEXT
    jne     .as_number
    lea     rax, [compare_texts]
.as_text:
    mov     rdi, column
    mov     rsi, [self + worker.rows]
    pass    rdi, rsi, outcomes, [check + condition.text], [check + condition.text_size]
    restore
    jmp     rax

.as_number:
    mov     rcx, [check + condition.floor]
    mov     r8, [check + condition.ceiling]
    lea     rax, [compare_narrow]
    cmp     qword [column + cells.is_wide], 0
    je      .compare
    mov     rcx, [check + condition.value]
    mov     r8, [check + condition.value + 8]
    lea     rax, [compare_wide]
.compare:
    invoke  rax, column, [self + worker.rows], outcomes
    cmp     qword [column + cells.has_problems], 0
    jne     .unordered
.done:
    restore
    ret

    ; Under = and != a field that is no number has an outcome.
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
    jmp     .done
endproc
