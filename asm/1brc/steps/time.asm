; The steps that read a column as times. A time's value is its seconds since 1970, and its grain
; stands in the place of a number's decimals, so whatever takes numbers takes times too.

%include "include/macros.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/clock.inc"

extern number_run       ; number.asm

define_step time, TYPE_TIME
define_step either, TYPE_NUMBER
define_step side, TYPE_NUMBER
define_step operand, TYPE_NUMBER

; time_run: give each text its value and grain, or its problem.
;   in:    as a step, whose arguments are clock.kind and clock.zones
proc time_run
    save    self=rdi, now=rsi
    frame   clock_size
    invoke  clock_open, rsp, self, [now + step.input]
    mov     al, [now + step.arguments]
    mov     [rsp + clock.kind], al
    mov     al, [now + step.arguments + 8]
    mov     [rsp + clock.zones], al
    cells_of rsi, [now + step.output]
    invoke  time_read_block, rsp, rsi
    restore
    ret
endproc

; either_run: read a column as numbers or as times, whichever the file's first rows have. If they
; have neither, each cell decides, and the column's facts refuse a mix.
;   in:    as a step; a part of a field always goes by its cells
proc either_run
    save    self=rdi, now=rsi, column, index
    frame   clock_size
    cells_of column, [now + step.output]
    mov     rdx, [now + step.input]
    xor     index.d, index.d
    cmp     rdx, [the_plan + plan.pick_count]
    jae     .not_shown
    mov     rax, [self + worker.layout]
    movzx   index.d, byte [rax + layout.shown + rdx]
    test    index.d, SHOWN_NUMBERS
    jz      .not_shown
    restore
    jmp     number_run

.not_shown:
    invoke  clock_open, rsp, self, rdx
    test    index.d, SHOWN_TIMES
    jz      .by_cells
    invoke  time_read_block, rsp, column
.done:
    restore
    ret

.by_cells:
    invoke  number_run, self, now
    mov     index, [self + worker.rows]
.next_row:
    dec     index
    js      .done
    cmp     byte [column + cells.problems + index], PROBLEM_NOT_A_NUMBER
    je      .no_number
    cmp     byte [column + cells.problems + index], 0
    jne     .next_row
    or      byte [column + cells.kinds], 1 << TIME_NONE
    jmp     .next_row
.no_number:
    invoke  time_read_cell, rsp, column, index
    cmp     eax, PROBLEM_NOT_A_TIME
    jne     .next_row
    mov     byte [column + cells.problems + index], PROBLEM_NOT_A_NUMBER
    jmp     .next_row
endproc

; side_run: read a column that a test may compare as numbers or as dates, by what the file's first
; rows have. cells.reading tells which it was.
;   in:    as a step on a pick's text, whose argument is clock.zones. With ZONES_NONE the test is
;          between two columns: it takes the offsets that there are, and words are left unread
proc side_run
    save    self=rdi, now=rsi, column, shown
    frame   clock_size
    cells_of column, [now + step.output]
    mov     rdx, [now + step.input]
    mov     rax, [self + worker.layout]
    movzx   shown.d, byte [rax + layout.shown + rdx]
    test    shown.d, SHOWN_TIMES
    jnz     .times
    test    shown.d, SHOWN_WORDS
    jz      .numbers
    cmp     byte [now + step.arguments], ZONES_NONE
    jne     .numbers
    mov     byte [column + cells.reading], READ_NOTHING
    jmp     .done
.numbers:
    mov     byte [column + cells.reading], READ_NUMBERS
    restore
    jmp     number_run

.times:
    invoke  clock_open, rsp, self, rdx
    mov     byte [rsp + clock.kind], TIME_DATED
    movzx   eax, byte [now + step.arguments]
    cmp     eax, ZONES_NONE
    jne     .has_zones
    test    shown.d, SHOWN_OFFSETS
    jz      .has_zones
    mov     eax, ZONES_INSTANTS
.has_zones:
    mov     [rsp + clock.zones], al
    add     eax, READ_TIMES
    mov     [column + cells.reading], al
    invoke  time_read_block, rsp, column
.done:
    restore
    ret
endproc

; operand_run: read one side of a difference between two fields. If the file's first rows have times
; in either, or numbers like 20260131 in both, those are seconds: between instants if they have
; offsets, and else between clocks.
;   in:    as a step on a pick's text, whose argument is the other pick
proc operand_run
    save    self=rdi, now=rsi, column, shown
    frame   clock_size
    cells_of column, [now + step.output]
    mov     rdi, [self + worker.layout]
    xor     shown.d, shown.d
    %macro add_shown 1
        mov     rax, [now + %1]
        movzx   eax, byte [rdi + layout.shown + rax]
        test    eax, SHOWN_TIMES
        cmovz   eax, shown.d
        or      shown.d, eax
    %endmacro
    add_shown step.input
    add_shown step.arguments
    jnz     .times
    mov     rax, [now + step.input]
    mov     rcx, [now + step.arguments]
    mov     al, [rdi + layout.packed + rax]
    add     al, [rdi + layout.packed + rcx]
    cmp     al, PACKED_HALF + PACKED_MOST
    jae     .times
    mov     byte [column + cells.reading], READ_NUMBERS
    pass    self, now
    restore
    jmp     number_run

.times:
    mov     byte [column + cells.reading], READ_TIMES
    invoke  clock_open, rsp, self, [now + step.input]
    mov     byte [rsp + clock.kind], TIME_DATED
    mov     eax, ZONES_NONE
    mov     ecx, ZONES_INSTANTS
    test    shown.d, SHOWN_OFFSETS
    cmovnz  eax, ecx
    mov     [rsp + clock.zones], al
    invoke  time_read_block, rsp, column

    ; The digits of a fraction are its decimals, and the problems get words that suit a difference.
    mov     rcx, [self + worker.rows]
.next_row:
    movzx   eax, byte [column + CELL_DECIMALS + rcx - 1]
    xor     edx, edx
    sub     eax, GRAIN_SECOND
    cmovb   eax, edx
    mov     [column + CELL_DECIMALS + rcx - 1], al
    mov     al, [column + cells.problems + rcx - 1]
    cmp     al, PROBLEM_OTHER_KIND
    je      .no_date
    cmp     al, PROBLEM_NO_ZONE
    je      .no_zone
.advance:
    dec     ecx
    jnz     .next_row
    restore
    ret

.no_date:
    mov     byte [column + cells.problems + rcx - 1], PROBLEM_NO_DATE
    jmp     .advance
.no_zone:
    mov     byte [column + cells.problems + rcx - 1], PROBLEM_SOME_ZONES
    jmp     .advance
endproc
