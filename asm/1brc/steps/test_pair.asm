; Tests between two columns. No bound says what they hold, so each row's two cells do: they
; compare as numbers if both are, and their units go together; else as times of one kind; else by
; their bytes. The ordering operators take only words by bytes, and fail for a missing value.
;
; Where side_run has read both columns alike, and in one unit, their values settle most rows.

%include "include/macros.inc"
%include "1brc/value/numeral.inc"
%include "1brc/value/unit.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/clock.inc"
%include "1brc/steps/testing.inc"

VECTOR equ 16

; One of the two columns.
struc side
    .clock:   resb clock_size           ; on its texts
    .numbers: resq 1                    ; cells*
    .column:  resq 1
    ; Of the row at hand.
    .text:    resq 1
    .size:    resq 1
    .problem: resq 1                    ; as a number; 0 too for one that is too large
    .value:   resq 2
    .is_cut:  resq 1                    ; 1 if its value may not be all of the number
endstruc

struc pair
    .left:  resb side_size
    .right: resb side_size
    .state: resq 1                      ; testing*
    .check: resq 1                      ; condition*
    .row:   resq 1
    .may_be_amount: resq 1              ; 1 for a test like price>$5
endstruc

; What the routines below give in place of -1, 0 or 1.
UNSETTLED equ 2                         ; the cells are not of its kind
DOUBTED   equ 3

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

; pair_read_number: fill in the rest of a side.
;   in:    rdi = side*, with its text; rsi = the row
proc pair_read_number
    save    self=rdi, layout
    mov     rdi, [self + side.numbers]
    cmp     byte [rdi + cells.reading], READ_NUMBERS
    jne     .unread
    movzx   ecx, byte [rdi + cells.problems + rsi]
    movzx   r8d, byte [rdi + CELL_DECIMALS + rsi]
    call    cells_value
.has_value:
    mov     [self + side.value], rax
    mov     [self + side.value + 8], rdx
    and     r8d, NUMBER_DECIMALS
    cmp     r8d, WIDE_DECIMALS
    sete    al
    cmp     ecx, PROBLEM_TOO_LARGE
    jne     .store
    xor     ecx, ecx
    mov     al, 1
.store:
    mov     [self + side.problem], rcx
    mov     [self + side.is_cut], al
    restore
    ret

.unread:
    mov     layout, [self + clock.worker]
    mov     layout, [layout + worker.layout]
    mov     rdi, [self + side.text]
    mov     rsi, [self + side.size]
    invoke  number_parse, rdi, &[rdi + rsi], layout
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    jne     .has_value
    mov     rdi, [self + side.text]
    mov     rsi, [self + side.size]
    invoke  unit_parse, rdi, &[rdi + rsi], layout
    jmp     .has_value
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

; pair_doubt: note that the row cannot be judged.
;   in:    rdi = pair*; rsi = the side* at fault; edx = its problem
;   out:   eax = DOUBTED, and the zero flag is set
proc pair_doubt
    mov     rcx, [rsi + side.column]
    invoke  testing_doubt, [rdi + pair.state], [rdi + pair.row], edx, rcx
    mov     eax, DOUBTED
    cmp     eax, eax
    ret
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

; pair_unit: find the unit of a side's number.
;   in:    rdi = side*
;   out:   rax = the unit; UNIT_NONE for a bare zero
proc pair_unit
    save    self=rdi
    mov     rdx, [self + clock.worker]
    mov     rdi, [self + side.text]
    mov     rsi, [self + side.size]
    invoke  unit_parse, rdi, &[rdi + rsi], [rdx + worker.layout]
    mov     rax, r9
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    jne     .done
    mov     rcx, [self + side.value]
    xor     eax, eax
    or      rcx, [self + side.value + 8]
    or      cl, [self + side.is_cut]
    setnz   al                          ; UNIT_PLAIN
.done:
    restore
    ret
endproc

; pair_as_numbers: compare two numbers, if their units go together. Under = and != a leading zero
; makes them texts.
;   in:    rdi = pair*
;   out:   eax = -1, 0, 1 or UNSETTLED
proc pair_as_numbers
    save    self=rdi, unit, is_code
    invoke  pair_unit, &[self + pair.left]
    mov     unit, rax
    invoke  pair_unit, &[self + pair.right]
    invoke  unit_compare, unit, rax
    mov     eax, UNSETTLED
    cmp     ecx, UNIT_MISFITS
    je      .done
    mov     rax, [self + pair.check]
    test    byte [rax + condition.outcomes], ORDERING
    jnz     .by_value
    invoke  numeral_is_padded, [self + pair.left + side.text], [self + pair.left + side.size]
    mov     is_code.d, eax
    invoke  numeral_is_padded, [self + pair.right + side.text], [self + pair.right + side.size]
    or      eax, is_code.d
    mov     eax, UNSETTLED
    jnz     .done
.by_value:
    mov     al, [self + pair.left + side.is_cut]
    or      al, [self + pair.right + side.is_cut]
    jnz     .by_texts
    mov     rax, [self + pair.left + side.value]
    mov     rdx, [self + pair.left + side.value + 8]
    sub     rax, [self + pair.right + side.value]
    sbb     rdx, [self + pair.right + side.value + 8]
    or      rax, rdx
    jz      .done
    sar     rdx, 63
    lea     eax, [rdx * 2 + 1]
    jmp     .done
.by_texts:
    mov     rax, [self + pair.left + clock.worker]
    invoke  numeral_order, [self + pair.left + side.text], [self + pair.left + side.size], \
            [self + pair.right + side.text], [self + pair.right + side.size], [rax + worker.layout]
.done:
    restore
    ret
endproc

; pair_as_times: compare two cells as times: as instants if both have an offset, and else as clocks.
;   in:    rdi = pair*
;   out:   eax = -1, 0, 1, UNSETTLED or DOUBTED
proc pair_as_times
    save    self=rdi, left, right, problem, culprit
    lea     left, [self + pair.left]
    lea     right, [self + pair.right]
    mov     culprit, left
    invoke  clock_parse, left, [self + pair.row]
    mov     problem.d, eax
    dec     eax
    cmp     eax, PROBLEM_LAST_SKIPPABLE
    jb      .unsettled
    invoke  clock_parse, right, [self + pair.row]
    lea     ecx, [rax - 1]
    cmp     ecx, PROBLEM_LAST_SKIPPABLE
    jb      .unsettled
    mov     cl, [left + moment.kind]
    cmp     cl, [right + moment.kind]
    jne     .unsettled
    test    problem.d, problem.d
    cmovz   culprit, right
    cmovz   problem.d, eax
    test    problem.d, problem.d
    jnz     .doubt

    cmp     qword [the_plan + plan.zone_name], 0
    jne     .convert
    cmp     dword [left + moment.offset], OFFSET_NAMED
    jge     .compare
    cmp     dword [right + moment.offset], OFFSET_NAMED
    jge     .compare
.convert:
    mov     culprit, left
.next_side:
    mov     byte [culprit + clock.zones], ZONES_INSTANTS
    invoke  clock_convert, culprit
    mov     problem.d, eax
    test    eax, eax
    jnz     .doubt
    add     culprit, side_size
    cmp     culprit, right
    je      .next_side
.compare:
    mov     rax, [left + moment.seconds]
    cmp     rax, [right + moment.seconds]
    jne     .by_flags
    mov     eax, [left + moment.nanoseconds]
    cmp     eax, [right + moment.nanoseconds]
.by_flags:
    setg    al
    setl    cl
    sub     al, cl
    movsx   eax, al
.done:
    restore
    ret

.unsettled:
    mov     eax, UNSETTLED
    jmp     .done
.doubt:
    invoke  pair_doubt, self, culprit, problem.d
    jmp     .done
endproc
