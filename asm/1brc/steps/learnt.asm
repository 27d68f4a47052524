; After the last file: making facts of what the workers have noted about times and tests.

%include "include/macros.inc"
%include "input/input.inc"
%include "1brc/value/time_format.inc"
%include "1brc/plan/schedule.inc"
%include "1brc/row/facts.inc"
%include "1brc/row/unmatched.inc"
%include "1brc/steps/testing.inc"

; The figures of rounded values get EXTRA_DECIMALS more than this at most, which is all that they have.
MOST_SHOWN equ WIDE_DECIMALS - EXTRA_DECIMALS

variable learnt_tested, MAX_TESTS, 1

; learnt_gather: do so for all workers.
;   fails: with a message, without memory
proc learnt_gather
    save    number, index
    xor     number.d, number.d
.next_worker:
    invoke  worker_at, number.d
    test    rax, rax
    jz      .advance
    mov     index, rax
    invoke  learnt_from, index
    invoke  learnt_of_made, index
.advance:
    inc     number.d
    cmp     number.d, INPUT_MAX_WORKERS
    jb      .next_worker

    xor     index.d, index.d
    jmp     .check_end
.next_test:
    element rdi, tests, condition, index
    lea     rax, [learnt_tested]
    invoke  learnt_of_test, rdi, byte [rax + index]
    inc     index
.check_end:
    cmp     index, [the_plan + plan.test_count]
    jb      .next_test
    restore
    ret
endproc

; learnt_from: take one worker's notes.
;   in:    rdi = worker*
proc learnt_from
    save    self=rdi, index, kinds
    mov     rax, [self + worker.unmatched]
    add     [findings_unmatched], rax
    lea     rdx, [learnt_tested]
    mov     ecx, MAX_TESTS / 8
.next_eight:
    mov     rax, [self + worker.tested + (rcx - 1) * 8]
    or      [rdx + (rcx - 1) * 8], rax
    loop    .next_eight

    mov     index, [the_plan + plan.pick_count]
.next_pick:
    dec     index
    js      .subjects
    cmp     dword [self + worker.regions + index * spread_size + spread.east], 0
    je      .offsets
    invoke  facts_of_pick, index
    mov     edx, [self + worker.regions + index * spread_size + spread.west]
    not     edx
    invoke  facts_add, rax, FACT_REGION, rdx, \
            dword [self + worker.regions + index * spread_size + spread.east]
.offsets:
    cmp     dword [self + worker.offsets + index * spread_size + spread.east], 0
    je      .next_pick
    invoke  facts_of_pick, index
    mov     edx, 2 * DAY
    sub     edx, [self + worker.offsets + index * spread_size + spread.west]
    invoke  facts_add, rax, FACT_OFFSET, rdx, \
            dword [self + worker.offsets + index * spread_size + spread.east]
    jmp     .next_pick

.subjects:
    mov     index, [the_plan + plan.number_count]
.next_subject:
    dec     index
    js      .done
    element rax, subjects, term, index
    cells_of rax, [rax + term.column]
    mov     kinds, [rax + cells.kinds]
    test    kinds, kinds
    jz      .next_subject
    invoke  facts_of_subject, index
    bsf     rdx, kinds
    bsr     rcx, kinds
    invoke  facts_add, rax, FACT_KIND, rdx, rcx
    jmp     .next_subject
.done:
    restore
    ret
endproc

; learnt_of_made: note how the keys that steps make are ordered, and which subjects have rounded values.
; Those have all the decimals that there are, whatever their operands had.
;   in:    rdi = worker*
proc learnt_of_made
    save    self=rdi, index, current, fact, number
    xor     index.d, index.d
    each_term current, keys, term, key_count
    mov     fact.d, FACT_NUMBERS
    mov     number.d, 1
    invoke  schedule_is_made, current
    je      .note
    cmp     qword [current + term.step], STEP_FORMAT
    jne     .as_text
    mov     fact.d, FACT_CALENDAR
    mov     number, [current + term.arguments]
    mov     number, [number + time_format.places]
.note:
    invoke  facts_of_subject, index
    invoke  facts_add, rax, fact, number, number
.as_text:
    next_term

    xor     index.d, index.d
    each_term current, subjects, term, number_count
    mov     rax, [current + term.column]
    has_seen rax, SEEN_ROUNDED
    jz      .exact
    mov     number.d, WIDE_DECIMALS
    xchg    number.b, [self + worker.decimals + index]
    mov     eax, MOST_SHOWN
    cmp     number, rax
    cmova   number, rax
    invoke  facts_of_subject, index
    invoke  facts_add, rax, FACT_ROUNDED, 0, number
.exact:
    next_term
    restore
    ret
endproc

; learnt_of_test: note whether a test with = or ~, or their opposites, found what it looked for.
;   in:    rdi = condition*; esi = its TESTED bits
proc learnt_of_test
    save    check=rdi, tested=esi, matched
    test    byte [check + condition.outcomes], ORDERING
    jnz     .done
    cmp     byte [check + condition.bound], BOUND_COLUMN
    je      .done
    mov     matched.d, tested.d
    and     matched.d, TESTED_MATCH
    jnz     .suspect
    invoke  unmatched_add, check
.suspect:
    movzx   esi, byte [check + condition.suspect]
    test    esi, esi
    jz      .odd
    invoke  unmatched_note, check, &[rsi + FACT_COLUMN - SUSPECT_COLUMN], matched.d
.odd:
    mov     esi, FACT_ENCODING
    cmp     byte [check + condition.is_foreign], 0
    jne     .note
    cmp     byte [check + condition.bound], BOUND_TIME
    jne     .done
    mov     esi, FACT_TIME
    test    tested.d, TESTED_LIKE
    setnz   matched.b
.note:
    and     tested.d, TESTED_ODD
    or      tested.d, matched.d
    jz      .done
    invoke  unmatched_note, check, rsi, matched.d
.done:
    restore
    ret
endproc
