; A test as a value: 1 or 0. A comparison with a missing value has no answer, and the value is then
; missing too, unless the rest of the test settles it, as in SQL. So a rate is one of the rows that tell.
;
; With the three answers in this order, "and" takes the less of two, and "or" the greater.

%include "include/macros.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/testing.inc"

VECTOR equ 16

ANSWER_NO   equ 0
ANSWER_OPEN equ PROBLEM_MISSING
ANSWER_YES  equ 0xff

; In `a and b or c and d`, once d has been compared, for each row:
struc judging, testing_size
    .open:    resb BLOCK_ROWS           ; 0xff if d has no answer, else 0
    .clause:  resb BLOCK_ROWS           ; the answer of c
    .answers: resb BLOCK_ROWS + VECTOR  ; that of `a and b`
    .size:
endstruc

define_step verdict, TYPE_NUMBER

section .rodata
align VECTOR, db 0
all_open:  times VECTOR db ANSWER_OPEN
two_ones:  times 2 dq NARROW_ONE

; fill_rows ADDRESS, BYTE: give each row one byte. Clobbers xmm0.
%macro fill_rows 2
    %if %2
        pcmpeqb xmm0, xmm0
    %else
        pxor    xmm0, xmm0
    %endif
    %assign %%at 0
    %rep    BLOCK_ROWS / VECTOR
        movdqu  [%1 + %%at], xmm0
        %assign %%at %%at + VECTOR
    %endrep
%endmacro

; verdict_run: give each row its answer, and reject those that cannot be judged.
;   in:    as a step, whose argument is the index of the test's first condition
;   fails: with a message, without memory
proc verdict_run
    save    self=rdi, check, index, column
    frame   judging.size
    cells_of column, [rsi + step.output]
    mov     index, [rsi + step.arguments]
    mov     [rsp + testing.worker], self
    mov     rax, [self + worker.rows]
    mov     [rsp + testing.rows], rax
    mov     byte [rsp + testing.has_doubts], 0
    fill_rows rsp + judging.clause, ANSWER_YES
    fill_rows rsp + judging.answers, ANSWER_NO
.next_test:
    element check, tests, condition, index
    mov     [rsp + testing.check], check
    invoke  test_compare, rsp
    fill_rows rsp + judging.open, 0
    invoke  verdict_find_open, rsp, [check + term.column]
    cmp     byte [check + condition.bound], BOUND_COLUMN
    jne     .join
    invoke  verdict_find_open, rsp, [check + condition.other + term.column]
.join:
    invoke  verdict_join, rsp
    or      al, [rsp + testing.tested]
    or      [self + worker.tested + index], al
    inc     index
    cmp     byte [check + condition.join], JOIN_NONE
    jne     .next_test

    invoke  verdict_store, rsp, column
    cmp     byte [rsp + testing.has_doubts], 0
    jne     .doubts
.done:
    restore
    ret

    ; As under -w, a cell that cannot be compared does not matter where the answer is no anyway.
.doubts:
    mov     index, [self + worker.rows]
.next_row:
    cmp     byte [rsp + judging.answers + index - 1], ANSWER_NO
    jne     .matters
    mov     byte [rsp + testing.doubts + index - 1], 0
.matters:
    dec     index
    jnz     .next_row
    invoke  test_reject, rsp
    jmp     .done
endproc

; verdict_find_open: add the rows that have no answer, since one side is missing. Texts are equal
; or not whatever they are, so for them only the ordering operators ask.
;   in:    rdi = judging*; rsi = the column of that side
proc verdict_find_open
    alias   state,  rdi
    alias   side,   rdx
    alias   self,   r8
    mov     self, [state + testing.worker]
    cells_of side, rsi
    cmp     qword [side + cells.has_problems], 0
    je      .done
    cmp     byte [side + cells.reading], READ_NOTHING
    je      .done
    element rax, columns, column, rsi
    cmp     qword [rax + column.type], TYPE_TEXT
    jne     .has_values
    mov     rax, [state + testing.check]
    test    byte [rax + condition.outcomes], ORDERING
    jz      .done
.has_values:
    xor     ecx, ecx
.next_vector:
    movdqa  xmm0, [side + cells.problems + rcx]
    pcmpeqb xmm0, [all_open]
    movdqu  xmm1, [state + judging.open + rcx]
    por     xmm0, xmm1
    movdqu  [state + judging.open + rcx], xmm0
    add     ecx, VECTOR
    cmp     rcx, [state + testing.rows]
    jb      .next_vector
.done:
    ret
endproc

; verdict_join: join the condition at hand to those before it.
;   in:    rdi = judging*
;   out:   eax = TESTED_MATCH if some row is no miss, else 0
proc verdict_join
    alias   state,    rdi
    alias   rows,     rdx
    alias   check,    rsi
    alias   index,    rcx
    alias   answer,   xmm0
    alias   other,    xmm1
    alias   wanted,   xmm3              ; what turns a miss into its answer
    alias   all_miss, xmm4
    alias   ones,     xmm5
    mov     rows, [state + testing.rows]
    mov     check, [state + testing.check]
    pcmpeqb ones, ones
    movdqa  all_miss, ones
    movdqu  [state + testing.misses + rows], ones
    movsx   eax, byte [check + condition.is_negated]
    not     eax
    movd    wanted, eax
    pshufd  wanted, wanted, 0
    xor     index.d, index.d
.next_vector:
    movdqu  answer, [state + testing.misses + index]
    pand    all_miss, answer
    pxor    answer, wanted
    movdqu  other, [state + judging.open + index]
    movdqa  xmm2, [all_open]
    pand    xmm2, other
    pandn   other, answer
    por     other, xmm2
    movdqu  answer, [state + judging.clause + index]
    pminub  answer, other
    cmp     byte [check + condition.join], JOIN_AND
    je      .goes_on
    movdqu  other, [state + judging.answers + index]
    pmaxub  other, answer
    movdqu  [state + judging.answers + index], other
    movdqa  answer, ones
.goes_on:
    movdqu  [state + judging.clause + index], answer
    add     index, VECTOR
    cmp     index, rows
    jb      .next_vector

    pmovmskb ecx, all_miss
    xor     eax, eax
    inc     cx
    setnz   al
    ret
endproc

; double SIZES, VECTOR, IS_UPPER: repeat each element of the lower or the upper half of a vector.
%macro double 3
    %if %3
        punpckh%1 %2, %2
    %else
        punpckl%1 %2, %2
    %endif
%endmacro

; verdict_store: make the answers a column of numbers.
;   in:    rdi = judging*; rsi = cells*
proc verdict_store
    alias   state,  rdi
    alias   column, rsi
    alias   index,  rcx
    alias   open,   xmm4                ; of any row
    mov     rax, [state + testing.rows]
    pxor    open, open
    movdqu  [state + judging.answers + rax], open
    mov     qword [column + cells.is_wide], 0
    xor     index.d, index.d
.next_vector:
    movdqu  xmm0, [state + judging.answers + index]
    movdqa  xmm1, [all_open]
    pcmpeqb xmm1, xmm0
    por     open, xmm1
    pand    xmm1, xmm0
    movdqa  [column + cells.problems + index], xmm1
    pxor    xmm1, xmm1
    pcmpgtb xmm1, xmm0                  ; only ANSWER_YES is negative

    ; Each byte is doubled three times, to a mask of 64 bits.
    %assign row 0
    %rep 2
        movdqa  xmm2, xmm1
        double  bw, xmm2, row & 8
        %rep 2
            movdqa  xmm3, xmm2
            double  wd, xmm3, row & 4
            %rep 2
                pshufd  xmm0, xmm3, 0b01_01_00_00 + (row & 2) * 0b01_01_01_01
                pand    xmm0, [two_ones]
                movdqa  [column + CELL_VALUES + (index + row) * NARROW_SIZE], xmm0
                %assign row row + 2
            %endrep
        %endrep
    %endrep
    add     index, VECTOR
    cmp     index, rax
    jb      .next_vector

    pmovmskb eax, open
    test    eax, eax
    setnz   [column + cells.has_problems]
    ret
endproc
