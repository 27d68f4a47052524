; The tests of -w. A routine for its kind of bound compares a test's whole column. The operator's
; "not", and the "and" and "or" between tests, are then applied to 16 rows at a time.
;
; A cell that cannot be compared passes, so its row is bad only if no other test drops it.

%include "include/macros.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/pending.inc"
%include "1brc/steps/testing.inc"

VECTOR equ 16

; For each row, 0xff or 0. In `a and b or c and d`, while d is at hand:
struc joining, testing_size
    .failed: resb BLOCK_ROWS            ; c has failed
    .saved:  resb BLOCK_ROWS            ; `a and b` has passed
    .size:
endstruc

define_step test

section .rodata
align 4, db 0
test_routines: offsets test_texts, test_numbers, test_times, test_pairs ; for each BOUND

; test_run: flag the rows that fail the tests, and reject those that cannot be judged.
;   in:    as a step, which has no input
proc test_run
    save    self=rdi, check, index
    frame   joining.size
    mov     rax, [self + worker.layout]
    cmp     byte [rax + layout.doubts_points], 0
    je      .has_points
    call    points_run
.has_points:
    mov     [rsp + testing.worker], self
    mov     rax, [self + worker.rows]
    mov     [rsp + testing.rows], rax
    mov     byte [rsp + testing.has_doubts], 0
    pxor    xmm0, xmm0
    %assign at joining.failed
    %rep 2 * BLOCK_ROWS / VECTOR
        movdqu  [rsp + at], xmm0
        %assign at at + VECTOR
    %endrep

    lea     check, [the_plan + plan.tests]
    xor     index.d, index.d
.next_test:
    mov     [rsp + testing.check], check
    invoke  test_compare, rsp
    invoke  test_join, rsp
    or      al, [rsp + testing.tested]
    or      [self + worker.tested + index], al
    add     check, condition_size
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

; test_compare: find the rows that miss the test at hand.
;   in:    rdi = testing*
proc test_compare
    mov     byte [rdi + testing.tested], 0
    mov     rdx, [rdi + testing.check]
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

; test_join: join the test at hand to those before it. Masks take the place of branches.
;   in:    rdi = joining*
;   out:   eax = TESTED_MATCH if some row is no miss, else 0
proc test_join
    alias   state,    rdi
    alias   self,     rsi
    alias   index,    rcx
    alias   rows,     rdx
    alias   fails,    xmm0
    alias   saved,    xmm1
    alias   negated,  xmm3
    alias   goes_on,  xmm4              ; "and" follows
    alias   ends,     xmm5              ; nothing does
    alias   all_miss, xmm6
    mov     self, [state + testing.worker]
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
    movdqu  xmm2, [state + joining.failed + index]
    por     fails, xmm2
    movdqa  xmm2, fails
    pand    xmm2, goes_on
    movdqu  [state + joining.failed + index], xmm2
    por     fails, goes_on
    pxor    fails, xmm7
    movdqu  saved, [state + joining.saved + index]
    por     saved, fails
    movdqa  xmm2, ends
    pandn   xmm2, saved
    movdqu  [state + joining.saved + index], xmm2
    pandn   saved, ends
    por     saved, [self + worker.dropped + index]
    movdqa  [self + worker.dropped + index], saved
    add     index, VECTOR
    cmp     index, rows
    jb      .next_vector

    pmovmskb ecx, all_miss
    xor     eax, eax
    inc     cx
    setnz   al
    ret
endproc
