; The tests of -w. A routine for its kind of bound compares a test's whole column. The operator's
; "not", and the "and" and "or" between tests, are then applied to 16 rows at a time.
;
; A cell that cannot be compared passes, so its row is bad only if no other test drops it.

%include "include/macros.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/pending.inc"
%include "1brc/steps/testing.inc"

VECTOR equ 16

define_step test

section .rodata
align 4, db 0
test_routines: offsets test_texts, test_numbers, test_times, test_pairs ; for each BOUND

; test_run: flag the rows that fail the tests, and reject those that cannot be judged.
;   in:    as a step, which has no input
proc test_run
    save    self=rdi, index
    frame   testing_size
    mov     rax, [self + worker.layout]
    cmp     byte [rax + layout.doubts_points], 0
    je      .has_points
    call    points_run
.has_points:
    invoke  test_begin, rsp, self, &[self + worker.dropped]
    xor     index.d, index.d
.next_test:
    invoke  test_compare, rsp, index
    invoke  test_join, rsp, index
    inc     index
    cmp     index, [the_plan + plan.where_count]
    jb      .next_test

    mov     qword [self + worker.has_dropped], 1
    cmp     byte [rsp + testing.has_doubts], 0
    je      .done
    invoke  test_reject, rsp
.done:
    restore
    ret
endproc

; test_begin: get ready for the tests of a block.
;   in:    rdi = testing*; rsi = worker*; rdx = testing.verdicts
proc test_begin
    mov     [rdi + testing.worker], rsi
    mov     [rdi + testing.verdicts], rdx
    mov     rax, [rsi + worker.rows]
    mov     [rdi + testing.rows], rax
    mov     byte [rdi + testing.has_doubts], 0
    pxor    xmm0, xmm0
    %assign at testing.failed
    %rep 2 * BLOCK_ROWS / VECTOR
        movdqu  [rdi + at], xmm0
        %assign at at + VECTOR
    %endrep
    ret
endproc

; test_compare: make a test the one at hand, and find the rows that miss it.
;   in:    rdi = testing*; rsi = its index
proc test_compare
    element rdx, tests, condition, rsi
    mov     [rdi + testing.check], rdx
    mov     byte [rdi + testing.tested], 0
    movzx   eax, byte [rdx + condition.bound]
    offset_at rcx, test_routines, rax
    cmp     byte [rdx + condition.has_guards], 0
    jne     .guarded
    jmp     rcx

.guarded:
    push    rdi
    call    rcx
    pop     rdi
    jmp     testing_guard
endproc

; test_reject: reject and flag the rows that could not be judged, unless they are flagged already.
;   in:    rdi = testing*
proc test_reject
    save    state=rdi, self, index
    mov     self, [state + testing.worker]
    mov     qword [self + worker.has_dropped], 1
    mov     index, [self + worker.rows]
.next_row:
    dec     index
    js      .done
    movzx   edx, byte [state + testing.doubts + index]
    test    edx, edx
    jz      .next_row
    cmp     byte [self + worker.dropped + index], 0
    jne     .next_row
    dec     byte [self + worker.dropped + index]
    movsx   ecx, byte [state + testing.doubt_picks + index]
    invoke  pending_reject, self, [self + worker.row_starts + index * 8], rdx, ecx
    jmp     .next_row
.done:
    restore
    ret
endproc

; fill VECTOR: fill a vector with eax.
%macro fill 1
    movd    %1, eax
    pshufd  %1, %1, 0
%endmacro

; test_join: join the test at hand to those before it, and note what it has met. Masks take the
; place of branches. A row's verdict becomes 0 if it passes, and MISS if it fails. Where .misses
; has another byte, for no answer, "and" takes the greater of two, and "or" the less.
;   in:    rdi = testing*; rsi = the test's index
proc test_join
    alias   state,    rdi
    alias   verdicts, r9
    alias   index,    rcx
    alias   rows,     rdx
    alias   fails,    xmm0
    alias   saved,    xmm1
    alias   negated,  xmm3
    alias   goes_on,  xmm4              ; "and" follows
    alias   ends,     xmm5              ; nothing does
    alias   all_miss, xmm6
    mov     verdicts, [state + testing.verdicts]
    mov     rows, [state + testing.rows]
    mov     r8, [state + testing.check]
    movsx   eax, byte [r8 + condition.is_negated]
    fill    negated
    movzx   eax, byte [r8 + condition.join]
    cmp     eax, JOIN_NONE + 1
    sbb     eax, eax
    fill    ends
    cmp     byte [r8 + condition.join], JOIN_AND
    setne   al
    movzx   eax, al
    dec     eax
    fill    goes_on
    pcmpeqb all_miss, all_miss
    movdqu  [state + testing.misses + rows], all_miss
    pcmpeqb xmm7, xmm7

    xor     index.d, index.d
.next_vector:
    movdqu  fails, [state + testing.misses + index]
    pand    all_miss, fails
    pxor    fails, negated
    movdqu  xmm2, [state + testing.failed + index]
    pmaxub  fails, xmm2
    movdqa  xmm2, fails
    pand    xmm2, goes_on
    movdqu  [state + testing.failed + index], xmm2
    por     fails, goes_on
    pxor    fails, xmm7
    movdqu  saved, [state + testing.saved + index]
    pmaxub  saved, fails
    movdqa  xmm2, ends
    pandn   xmm2, saved
    movdqu  [state + testing.saved + index], xmm2
    pandn   saved, ends
    por     saved, [verdicts + index]
    movdqa  [verdicts + index], saved
    add     index, VECTOR
    cmp     index, rows
    jb      .next_vector

    pmovmskb ecx, all_miss
    inc     cx
    setnz   al                          ; TESTED_MATCH, if some row is no miss
    or      al, [state + testing.tested]
    add     rsi, [state + testing.worker]
    or      [rsi + worker.tested], al
    ret
endproc
