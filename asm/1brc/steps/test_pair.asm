; Tests between two columns. No bound says what they hold, so each row's two cells do: they
; compare as numbers if both are, and their units go together; else as times of one kind; else by
; their bytes. The ordering operators take only words by bytes, and fail for a missing value.
;
; Where side_run has read both columns alike, and in one unit, their values settle most rows.

%include "include/macros.inc"
%include "1brc/value/numeral.inc"
%include "1brc/value/unit.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/pair.inc"

VECTOR equ 16

section .rodata
align VECTOR, db 0
last_mark: times VECTOR db '/'

; test_pairs: compare two columns.
;   in:    rdi = testing*
;   fails: with a message, without memory
proc test_pairs
    save    state=rdi, check, index, left, right, low
    frame   pair_size
    mov     check, [state + testing.check]
    mov     [rsp + pair.state], state
    mov     [rsp + pair.check], check
    invoke  pair_open, &[rsp + pair.left], [state + testing.worker], [check + condition.source], \
            [check + term.column]
    mov     left, rax
    invoke  pair_open, &[rsp + pair.right], [state + testing.worker], \
            [check + condition.other_source], [check + condition.other + term.column]
    mov     right, rax
    mov     index, [state + testing.rows]
    invoke  pair_may_be_amount, check
    mov     [rsp + pair.may_be_amount], rax
    test    byte [check + condition.outcomes], OUTCOME_CONTAINS
    jnz     .next_texts
    mov     al, [left + cells.reading]
    cmp     al, READ_NOTHING
    je      .next_texts
    cmp     al, [right + cells.reading]
    jne     .next_texts
    invoke  pair_needs_units, rsp
    jne     .next_texts

.next_row:
    dec     index
    js      .done
    mov     al, [left + cells.problems + index]
    or      al, [right + cells.problems + index]
    jnz     .by_texts
    invoke  cells_value, right, index
    mov     low, rax
    mov     r8, rdx
    invoke  cells_value, left, index
    sub     rax, low
    sbb     rdx, r8
    or      rax, rdx
    jz      .tie
    sar     rdx, 63
    or      edx, 1
.settle:
    invoke  testing_settle, state, index, edx
    jmp     .next_row
.tie:
    cmp     byte [left + cells.reading], READ_NUMBERS
    jne     .settle
.by_texts:
    invoke  pair_judge, rsp, index
    jmp     .next_row

.next_texts:
    invoke  pair_judge, rsp, &[index - 1]
    dec     index
    jnz     .next_texts
.done:
    restore
    ret
endproc

; pair_may_be_amount: tell whether a test names its left column, and has a bound like $5.
;   in:    rdi = condition*
;   out:   rax = 1 or 0
proc pair_may_be_amount
    mov     rax, [rdi + condition.typed]
    movzx   ecx, byte [rax + 1]
    sub     ecx, '0'
    xor     eax, eax
    cmp     ecx, 9
    ja      .done
    cmp     [rdi + term.number], rax
    sete    al
.done:
    ret
endproc

; pair_needs_units: tell whether the units that the two columns have shown call for a look at each row.
;   in:    rdi = pair*
;   out:   the zero flag, clear if so
proc pair_needs_units
    alias   known, rsi
    mov     known, [rdi + pair.left + clock.worker]
    mov     known, [known + worker.findings]
    pick_of rax, [rdi + pair.left + side.column]
    pick_of rdx, [rdi + pair.right + side.column]
    mov     rax, [known + findings.units + rax * 8]
    mov     rdx, [known + findings.units + rdx * 8]
    mov     rcx, rax
    or      rcx, rdx
    and     rcx, ~UNIT_PLAIN
    jz      .done
    sub     rax, rdx
    or      rax, [rdi + pair.may_be_amount]
.done:
    ret
endproc

; pair_open: get a side ready.
;   in:    rdi = side*; rsi = worker*; rdx = its column of texts; rcx = that of numbers
;   out:   rax = side.numbers
proc pair_open
    save    made=rdi, self=rsi
    mov     [made + side.column], rcx
    cells_of rax, rcx
    mov     [made + side.numbers], rax
    call    clock_open
    mov     rax, [made + side.numbers]
    restore
    ret
endproc

; pair_load: give a side the text of a row.
;   in:    rdi = side*; rsi = the row
;   out:   the carry flag, set if that is surely no value: it starts with a letter, and has none of
;          the marks that follow a month's name or the letters of a currency sign
;   keeps: r8
;   reads: a vector of the text
proc pair_load
    mov     rax, [rdi + clock.texts]
    text_of rdx, rcx, rax, rsi
    mov     [rdi + side.text], rdx
    mov     [rdi + side.size], rcx
    movdqu  xmm0, [rdx]
    pcmpgtb xmm0, [last_mark]
    pmovmskb eax, xmm0
    not     eax
    tzcnt   eax, eax
    cmp     eax, VECTOR
    cmove   eax, ecx
    cmp     eax, ecx
    jb      .may_be_value
    movzx   eax, byte [rdx]
    or      eax, LOWER_CASE_BIT
    sub     eax, 'a'
    cmp     eax, 'z' - 'a' + 1
    ret

.may_be_value:
    clc
    ret
endproc

; pair_admit_na: make a side's missing value a word, if it is NA as a code.
;   in:    rdi = side*, with its problem; rsi = the row
proc pair_admit_na
    cmp     qword [rdi + side.problem], PROBLEM_MISSING
    je      .missing
    ret

.missing:
    save    made=rdi
    mov     rdx, rsi
    invoke  codes_is_na, [made + clock.worker], [made + clock.column], rdx
    jne     .done
    mov     qword [made + side.problem], PROBLEM_NOT_A_NUMBER
.done:
    restore
    ret
endproc

; pair_judge: settle any row.
;   in:    rdi = pair*; rsi = the row
;   fails: with a message, without memory
proc pair_judge
    save    self=rdi, index=rsi, state, outcomes
    mov     state, [self + pair.state]
    mov     [self + pair.row], index
    mov     rax, [self + pair.check]
    movzx   outcomes.d, byte [rax + condition.outcomes]
    invoke  pair_load, &[self + pair.left], index
    sbb     r8d, r8d
    invoke  pair_load, &[self + pair.right], index
    sbb     r8d, 0
    cmp     qword [self + pair.may_be_amount], 0
    jne     .maybe_dollars
.no_amount:
    test    r8d, r8d
    jz      .may_be_values
    cmp     outcomes.d, OUTCOME_EQUAL
    je      .by_bytes
.may_be_values:
    test    outcomes.d, OUTCOME_CONTAINS
    jnz     .by_bytes
    invoke  pair_read_number, &[self + pair.left], index
    invoke  pair_read_number, &[self + pair.right], index
    invoke  pair_admit_na, &[self + pair.left], index
    invoke  pair_admit_na, &[self + pair.right], index
    mov     rax, [self + pair.left + side.problem]
    mov     rcx, [self + pair.right + side.problem]
    cmp     eax, PROBLEM_MISSING
    je      .missing
    cmp     ecx, PROBLEM_MISSING
    je      .missing
    lea     rdx, [pair_as_times]
    lea     rsi, [pair_as_numbers]
    or      eax, ecx
    cmovz   rdx, rsi
    invoke  rdx, self
    cmp     eax, UNSETTLED
    je      .unlike
    jg      .done
    invoke  testing_settle, state, index, eax
.done:
    restore
    ret

.maybe_dollars:
    mov     rax, [self + pair.left + side.text]
    cmp     qword [self + pair.left + side.size], 0
    je      .no_amount
    cmp     byte [rax], '$'
    jne     .no_amount
    invoke  pair_doubt, self, &[self + pair.left], PROBLEM_AMOUNT
    jmp     .done

.missing:
    mov     byte [state + testing.misses + index], MISS
    test    outcomes.d, ORDERING
    jnz     .done
.by_bytes:
    invoke  testing_judge, state, index, [self + pair.left + side.text], \
            [self + pair.left + side.size], [self + pair.right + side.text], \
            [self + pair.right + side.size]
    jmp     .done

.unlike:
    invoke  pair_doubt_mark, self, &[self + pair.left], &[self + pair.right]
    je      .done
    invoke  pair_doubt_mark, self, &[self + pair.right], &[self + pair.left]
    je      .done
    test    outcomes.d, ORDERING
    jz      .by_bytes
    invoke  word_is_plain, [self + pair.left + side.text], [self + pair.left + side.size]
    mov     outcomes.d, eax
    invoke  word_is_plain, [self + pair.right + side.text], [self + pair.right + side.size]
    test    eax, outcomes.d
    jnz     .by_bytes

    ; The left cell is named, unless it alone is a number.
    lea     rsi, [self + pair.left]
    lea     rax, [self + pair.right]
    cmp     qword [rsi + side.problem], 0
    cmove   rsi, rax
    invoke  pair_doubt, self, rsi, PROBLEM_UNLIKE
    jmp     .done
endproc

; pair_doubt_mark: do so if one cell is like 1,000 and the other is a number.
;   in:    rdi = pair*; rsi, rdx = side* of each
;   out:   the zero flag, set if it did
proc pair_doubt_mark
    cmp     qword [rdx + side.problem], 0
    jne     .done
    mov     rdx, [rsi + side.problem]
    cmp     edx, PROBLEM_AMBIGUOUS_COMMA
    je      pair_doubt
    cmp     edx, PROBLEM_AMBIGUOUS_POINT
    je      pair_doubt
.done:
    ret
endproc
