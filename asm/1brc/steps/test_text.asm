; Tests whose bound is a text.

%include "include/macros.inc"
%include "1brc/value/numeral.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/compare.inc"
%include "1brc/steps/testing.inc"

; test_texts: compare a column with a text.
;   in:    rdi = testing*
;   fails: with a message, without memory
proc test_texts
    save    state=rdi, self, check, column, index
    mov     self, [state + testing.worker]
    mov     check, [state + testing.check]
    mov     index, [state + testing.rows]
    cells_of column, [check + term.column]
    lea     rax, [extract_misses]
    cmp     qword [check + condition.pattern], 0
    jne     .compare
    lea     rax, [contains_each]
    cmp     byte [check + condition.outcomes], OUTCOME_CONTAINS
    je      .compare
    lea     rax, [compare_texts]
    cmp     byte [check + condition.outcomes], OUTCOME_EQUAL
    jne     .compare
    cmp     qword [check + condition.text_size], SHORT_TEXT
    ja      .compare
    lea     rax, [compare_short]
.compare:
    invoke  rax, column, index, &[state + testing.misses], check, self
    test    byte [check + condition.outcomes], ORDERING
    jnz     .ordered
    cmp     byte [check + condition.is_foreign], 0
    jne     .next_foreign
.done:
    restore
    ret

    ; A missing value has no place in the order.
.ordered:
    cmp     qword [column + cells.has_problems], 0
    je      .done
.next_row:
    cmp     byte [column + cells.problems + index - 1], 0
    je      .has_place
    invoke  codes_is_na, self, [check + term.column], &[index - 1]
    je      .has_place
    mov     byte [state + testing.misses + index - 1], MISS
.has_place:
    dec     index
    jnz     .next_row
    jmp     .done

.next_foreign:
    dec     index
    js      .done
    cmp     byte [state + testing.misses + index], 0
    je      .next_foreign
    text_of rdi, rsi, column, index
    call    word_encoding
    cmp     eax, WORD_OTHER
    jne     .next_foreign
    or      byte [state + testing.tested], TESTED_ODD
    cmp     qword [check + condition.pattern], 0 ; that has read it as Latin-1 already
    jne     .next_foreign
    text_of rdx, rcx, column, index
    invoke  test_as_latin1, state, index, rdx, rcx
    jmp     .next_foreign
endproc

; test_as_latin1: judge a cell that is not UTF-8 again, with each byte as the character of that number.
;   in:    rdi = testing*; rsi = the row; rdx, rcx = its text, and the size of that, above 0
;   fails: with a message, without memory
proc test_as_latin1
    save    state=rdi, index=rsi, text=rdx, size=rcx
    mov     rdi, [state + testing.worker]
    invoke  arena_take, &[rdi + worker.scratch], &[size * 2]
    mov     rdx, rax
    mov     rdi, rax
.next_byte:
    movzx   eax, byte [text]
    inc     text
    test    al, al
    jns     .store
    mov     ecx, eax
    shr     eax, 6
    or      eax, 0b1100_0000
    stosb
    mov     eax, ecx
    and     eax, 0b1011_1111
.store:
    stosb
    dec     size
    jnz     .next_byte
    sub     rdi, rdx
    mov     rcx, rdi
    mov     rax, [state + testing.check]
    pass    state, index, rdx, rcx, [rax + condition.text], [rax + condition.text_size]
    restore
    jmp     testing_judge
endproc
