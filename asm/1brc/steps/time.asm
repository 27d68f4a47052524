; Reading a column of a block as times. A time's value is its seconds since 1970, and its grain
; stands in the place of a number's decimals, so whatever takes numbers takes times too.
;
; time_parse, which defines what every time means, reads the block's first. A kernel then takes
; all that are written like that one, and time_parse those that it declines.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "simd/times.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/clock.inc"

VECTOR equ 16

extern number_run       ; number.asm

define_step time, TYPE_TIME
define_step either, TYPE_NUMBER

section .rodata
align 4, db 0
time_kernels: offsets times_read_sse2, times_read_avx2, times_read_avx2

; time_run: give each text its value and grain, or its problem.
;   in:    as a step, whose arguments are clock.kind and clock.is_instant
proc time_run
    save    self=rdi, now=rsi
    frame   clock_size
    invoke  clock_open, rsp, self, [now + step.input]
    mov     al, [now + step.arguments]
    mov     [rsp + clock.kind], al
    mov     al, [now + step.arguments + 8]
    mov     [rsp + clock.is_instant], al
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

; time_read_block: read all cells.
;   in:    rdi = clock*; rsi = the cells* to fill
proc time_read_block
    save    reader=rdi, column=rsi, rows, index, texts
    frame   time_shape_size
    invoke  cells_clear_problems, column
    mov     qword [column + cells.is_wide], 0
    mov     rows, [reader + clock.worker]
    mov     rows, [rows + worker.rows]
    mov     texts, [reader + clock.texts]
    mov     index, -1
.next_sample:
    inc     index
    cmp     index, rows
    je      .done
    invoke  time_read_cell, reader, column, index
    test    eax, eax
    jnz     .next_sample

    ; While the order of day and month is unknown, each date must show its own.
    cmp     byte [reader + moment.orders], 0
    je      .has_order
    test    byte [reader + clock.dates], DATES_DMY | DATES_MDY
    jz      .next_sample
.has_order:
    text_of rdx, rcx, texts, index
    mov     [rsp + time_shape.length], rcx
    add     rcx, [reader + clock.hidden]
    invoke  time_shape_make, rsp, reader, rdx, rcx
    test    eax, eax
    jz      .next_sample
    imul    rax, [reader + clock.shift], NARROW_ONE
    mov     [rsp + time_shape.shift], rax

    mov     qword [column + cells.is_wide], 0
    movzx   eax, byte [reader + moment.grain]
    imul    eax, 0x01010101
    movd    xmm0, eax
    pshufd  xmm0, xmm0, 0
    %assign at 0
    %rep BLOCK_ROWS / VECTOR
        movdqa  [column + CELL_DECIMALS + at], xmm0
        %assign at at + VECTOR
    %endrep
    call    cpu_tier
    offset_at r8, time_kernels, rax
    invoke  r8, &[column + cells.numbers], rows, rsp, &[texts + cells.texts]
    mov     index, rax
.next_declined:
    dec     index
    js      .all_read
    invoke  time_read_cell, reader, column, byte [column + CELL_DECLINED + index]
    jmp     .next_declined

    ; The kernel takes a time that --missing names like any other.
.all_read:
    cmp     qword [the_plan + plan.notation + notation.spelling_count], 0
    je      .done
.next_row:
    dec     rows
    js      .done
    invoke  clock_is_missing, reader, rows
    test    eax, eax
    jz      .next_row
    invoke  time_read_cell, reader, column, rows
    jmp     .next_row
.done:
    restore
    ret
endproc

; time_read_cell: read one cell. The column turns wide at a time that is finer than microseconds.
;   in:    rdi = clock*; rsi = the cells* to fill; rdx = the row
;   out:   eax = its problem, or 0. With PROBLEM_EITHER_ORDER it has a value all the same
proc time_read_cell
    save    reader=rdi, column=rsi, index=rdx, problem
    invoke  clock_read, reader, index
    mov     problem.d, eax
    mov     [column + cells.problems + index], al
    test    eax, eax
    jnz     .problem
    movzx   eax, byte [reader + moment.kind]
    bts     [column + cells.kinds], eax
    mov     al, [reader + moment.grain]
    mov     [column + CELL_DECIMALS + index], al
.store:
    cmp     qword [column + cells.is_wide], 0
    jne     .wide
    cmp     byte [reader + moment.grain], GRAIN_SECOND + NARROW_DECIMALS
    ja      .widen
    mov     eax, [reader + moment.nanoseconds]
    imul    rax, (1 << 38) / (NANOSECONDS / NARROW_ONE) + 1
    shr     rax, 38
    imul    rcx, [reader + moment.seconds], NARROW_ONE
    add     rax, rcx
    mov     [column + CELL_VALUES + index * NARROW_SIZE], rax
.done:
    mov     eax, problem.d
    restore
    ret

.widen:
    mov     rax, [reader + clock.worker]
    invoke  cells_widen, column, [rax + worker.rows]
.wide:
    invoke  time_value, reader
    add     index, index
    mov     [column + CELL_VALUES + index * 8], rax
    mov     [column + CELL_VALUES + index * 8 + 8], rdx
    jmp     .done

.problem:
    mov     byte [column + CELL_DECIMALS + index], 0
    or      [column + cells.has_problems], eax
    cmp     eax, PROBLEM_EITHER_ORDER
    je      .store
    jmp     .done
endproc
