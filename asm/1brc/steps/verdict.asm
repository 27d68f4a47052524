; A test as a value: 1 or 0. A comparison with a missing value has no answer, and the value is then
; missing too, unless the rest of the test settles it, as in SQL. So a rate is one of the rows that tell.

%include "include/macros.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/testing.inc"

VECTOR equ 16

define_step verdict, TYPE_NUMBER

section .rodata
align VECTOR, db 0
all_open:  times VECTOR db PROBLEM_MISSING
two_ones:  times 2 dq NARROW_ONE

; verdict_run: give each row its answer, and reject those that cannot be judged.
;   in:    as a step, whose argument is the index of the test's first condition
;   fails: with a message, without memory
proc verdict_run
    save    self=rdi, check, index, column
    frame   testing_size
    cells_of column, [rsi + step.output]
    mov     index, [rsi + step.arguments]

    ; The verdicts are made where the column's problems will be.
    invoke  cells_clear_problems, column
    invoke  test_begin, rsp, self, &[column + cells.problems]
.next_test:
    invoke  test_compare, rsp, index
    mov     check, [rsp + testing.check]
    invoke  verdict_find_open, rsp, [check + term.column]
    cmp     byte [check + condition.bound], BOUND_COLUMN
    jne     .join
    invoke  verdict_find_open, rsp, [check + condition.other + term.column]
.join:
    invoke  test_join, rsp, index
    inc     index
    cmp     byte [check + condition.join], JOIN_NONE
    jne     .next_test

    cmp     byte [rsp + testing.has_doubts], 0
    jne     .doubts
.store:
    pass    column, [self + worker.rows]
    restore
    jmp     verdict_store

    ; As under -w, a cell that cannot be compared does not matter where the answer is no anyway.
.doubts:
    mov     index, [self + worker.rows]
.next_row:
    cmp     byte [column + cells.problems + index - 1], MISS
    jne     .matters
    mov     byte [rsp + testing.doubts + index - 1], 0
.matters:
    dec     index
    jnz     .next_row
    invoke  test_reject, rsp
    jmp     .store
endproc

; verdict_find_open: mark the rows that have no answer, since one side is missing. Texts are equal
; or not whatever they are, so for them only the ordering operators ask.
;   in:    rdi = testing*; rsi = the column of that side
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

    ; Their 0 becomes 1, and their MISS 1 less.
.next_vector:
    movdqa  xmm0, [side + cells.problems + rcx]
    pcmpeqb xmm0, [all_open]
    movdqu  xmm1, [state + testing.misses + rcx]
    pand    xmm0, [all_open]
    pmaxub  xmm1, xmm0
    pcmpeqb xmm2, xmm2
    pxor    xmm0, xmm2
    pminub  xmm1, xmm0
    movdqu  [state + testing.misses + rcx], xmm1
    add     ecx, VECTOR
    cmp     rcx, [state + testing.rows]
    jb      .next_vector
.done:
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

; verdict_store: make the verdicts a column of numbers.
;   in:    rdi = cells*; rsi = the rows
proc verdict_store
    alias   column, rdi
    alias   rows, rsi
    alias   index,  rcx
    alias   open,   xmm4                ; of any row
    pxor    open, open
    mov     qword [column + cells.is_wide], 0
    xor     index.d, index.d
.next_vector:
    pcmpeqb xmm0, xmm0
    pxor    xmm1, xmm1
    pcmpeqb xmm0, [column + cells.problems + index] ; the rows that fail,
    pcmpeqb xmm1, [column + cells.problems + index] ; and those that pass
    por     xmm0, xmm1
    pandn   xmm0, [all_open]
    por     open, xmm0
    movdqa  [column + cells.problems + index], xmm0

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
    cmp     index, rows
    jb      .next_vector

    pcmpeqb open, [all_open]
    pmovmskb eax, open
    test    eax, eax
    setnz   [column + cells.has_problems]
    ret
endproc
