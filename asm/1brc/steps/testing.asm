; Giving one row its outcome under a test. The loops over whole blocks leave odd cells to these.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/steps/compare.inc"
%include "1brc/steps/testing.inc"

%if OUTCOME_LESS != 1 || OUTCOME_EQUAL != 2 || OUTCOME_GREATER != 4
    %error testing_settle counts on these
%endif

; testing_settle: give a row an outcome.
;   in:    rdi = testing*, which is kept; rsi = the row; edx = -1, 0 or 1
proc testing_settle
    mov     rax, [rdi + testing.check]
    movzx   eax, byte [rax + condition.outcomes]
    inc     edx
    bt      eax, edx
    cmc
    sbb     eax, eax
    mov     [rdi + testing.misses + rsi], al
    ret
endproc

; testing_doubt: let a row pass that cannot be judged, and keep its first such problem.
;   in:    rdi = testing*, which is kept; rsi = the row; edx = the problem; rcx = the column that has it
proc testing_doubt
    mov     rax, [rdi + testing.check]
    mov     al, [rax + condition.is_negated]
    mov     [rdi + testing.misses + rsi], al
    culprit_of r8, rcx
    cmp     byte [rdi + testing.has_doubts], 0
    jne     .cleared
    mov     byte [rdi + testing.has_doubts], 1
    mov     ecx, BLOCK_ROWS / 8
.next_word:
    mov     qword [rdi + testing.doubts + (rcx - 1) * 8], 0
    loop    .next_word
.cleared:
    cmp     byte [rdi + testing.doubts + rsi], 0
    jne     .done
    mov     [rdi + testing.doubts + rsi], dl
    mov     [rdi + testing.doubt_picks + rsi], r8b
.done:
    ret
endproc

; testing_judge: give a row the outcome of comparing two texts.
;   in:    rdi = testing*, which is kept; rsi = the row; rdx, rcx = a text and its size;
;          r8, r9 = the bound and its size
;   fails: with a message, without memory
proc testing_judge
    save    state=rdi, index=rsi
    mov     rdi, rdx
    mov     rsi, rcx
    mov     rax, [state + testing.check]
    test    byte [rax + condition.outcomes], OUTCOME_CONTAINS
    jnz     .search
    invoke  text_compare, rdi, rsi, r8, r9
    pass    state, index, eax
    restore
    jmp     testing_settle

.search:
    invoke  contains_plainly, rdi, rsi, r8, r9, [state + testing.worker]
    dec     eax
    mov     [state + testing.misses + index], al
    mov     rdi, state
    restore
    ret
endproc

; testing_guard: let the rows pass for now whose sides could not be made.
;   in:    rdi = testing*
proc testing_guard
    save    state=rdi, self, number, column, index
    mov     self, [state + testing.worker]
    mov     number, [the_plan + plan.column_count]
.next_column:
    dec     number
    js      .done
    mov     rax, [state + testing.check]
    bt      [rax + condition.guards], number
    jnc     .next_column
    cells_of column, number
    cmp     qword [column + cells.has_problems], PROBLEM_MISSING
    jbe     .next_column
    mov     index, [state + testing.rows]
.next_row:
    dec     index
    js      .next_column
    movzx   edx, byte [column + cells.problems + index]
    cmp     edx, PROBLEM_MISSING
    jbe     .next_row
    invoke  testing_doubt, state, index, rdx, number
    jmp     .next_row
.done:
    restore
    ret
endproc
