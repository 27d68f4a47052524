; Reading all cells of a column as times, in rounds. In each, time_parse reads one cell, and so
; defines what it means; then a kernel takes all that are written like that one. Most columns
; need one round. Dates like 1/5/2026 and 12/25/2026 need four.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/value/time_pattern.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/clock.inc"

VECTOR equ 16

; A round pays if it takes at least one in so many of the cells that are left,
WORTHY_SHARE equ 16
; and if so many are left.
WORTHY_CELLS equ 4

; The pattern comes first, so a round* also serves as one.
struc round
    .pattern: resb time_pattern_size
    .clock:   resq 1
    .column:  resq 1                    ; cells*
    .count:   resq 1                    ; of the cells that are left
    .left:    resb BLOCK_ROWS           ; their rows
    .texts:   resb text_list_size       ; and their texts and values, side by side
    .numbers: resb number_list_size
endstruc

section .rodata
align VECTOR, db 0
all_rows:
%assign listed 0
%rep BLOCK_ROWS
    db      listed
    %assign listed listed + 1
%endrep
time_kernels: offsets times_read_sse2, times_read_avx2, times_read_avx2

; copy_rows TARGET, SOURCE: copy a byte for each row. Clobbers xmm0.
%macro copy_rows 2
    %assign %%at 0
    %rep BLOCK_ROWS / VECTOR
        movdqa  xmm0, [%2 + %%at]
        movdqu  [%1 + %%at], xmm0
        %assign %%at %%at + VECTOR
    %endrep
%endmacro

; time_read_block: read all cells.
;   in:    rdi = clock*; rsi = the cells* to fill
proc time_read_block
    save    reader=rdi, column=rsi, rows, take, index
    frame   round_size
    invoke  cells_clear_problems, column
    mov     qword [column + cells.is_wide], 0
    mov     rows, [reader + clock.worker]
    mov     rows, [rows + worker.rows]
    mov     [rsp + round.clock], reader
    mov     [rsp + round.column], column
    mov     [rsp + round.count], rows
    copy_rows rsp + round.left, all_rows
    lea     take, [time_take_first]

.next_cell:
    dec     qword [rsp + round.count]
    js      .all_read
    mov     index, [rsp + round.count]
    movzx   index.d, byte [rsp + round.left + index]
    invoke  time_read_cell, reader, column, index
    test    eax, eax
    jnz     .next_cell
    test    take, take
    jz      .next_cell
    cmp     qword [rsp + round.count], WORTHY_CELLS
    jb      .next_cell
    invoke  time_learn, rsp, index
    test    eax, eax
    jz      .next_cell
    mov     index, [rsp + round.count]
    invoke  take, rsp
    mov     [rsp + round.count], rax
    sub     rax, index
    imul    rax, -WORTHY_SHARE
    lea     take, [time_take_left]
    cmp     rax, index
    jge     .next_cell
    xor     take.d, take.d
    jmp     .next_cell

    ; A kernel takes a time that --missing names like any other.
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

; time_learn: make the pattern of the cell that was just read.
;   in:    rdi = round*; rsi = its row
;   out:   eax = 1, or 0 if it has none
proc time_learn
    save    self=rdi
    mov     r8, [self + round.clock]

    ; While the order of day and month is unknown, each date must show its own.
    xor     eax, eax
    cmp     [r8 + moment.orders], al
    je      .has_order
    test    byte [r8 + clock.dates], DATES_DMY | DATES_MDY
    jz      .done
.has_order:
    imul    rax, [r8 + clock.shift], NARROW_ONE
    mov     [self + time_shape.shift], rax
    mov     rax, [r8 + clock.texts]
    text_of rdx, rcx, rax, rsi
    mov     [self + time_shape.length], rcx
    add     rcx, [r8 + clock.hidden]
    invoke  time_pattern_make, self, r8, rdx, rcx
    test    eax, eax
    jz      .done
    cmp     qword [self + time_pattern.read], 0
    jne     .done
    call    cpu_tier
    offset_at rcx, time_kernels, rax
    mov     [self + time_pattern.read], rcx
    mov     eax, 1
.done:
    restore
    ret
endproc

; time_take_first: run the first round on the column itself, if that is narrow. The few cells that
; were read already are then read again.
;   in:    rdi = round*, with its pattern
;   out:   rax = how many cells are left, whose rows are in round.left
proc time_take_first
    mov     rax, [rdi + round.column]
    cmp     qword [rax + cells.is_wide], 0
    jne     time_take_left
    save    self=rdi, column=rax
    mov     rcx, [self + round.clock]
    movzx   eax, byte [rcx + moment.grain]
    imul    eax, 0x01010101
    movd    xmm0, eax
    pshufd  xmm0, xmm0, 0
    %assign at 0
    %rep BLOCK_ROWS / VECTOR
        movdqa  [column + CELL_DECIMALS + at], xmm0
        %assign at at + VECTOR
    %endrep
    mov     rax, [rcx + clock.worker]
    invoke  [self + time_pattern.read], &[column + cells.numbers], [rax + worker.rows], self, \
            [rcx + clock.texts]
    copy_rows self + round.left, column + CELL_DECLINED
    restore
    ret
endproc

; time_take_left: run a round on the cells that are left.
;   in:    as time_take_first
;   out:   likewise
proc time_take_left
    alias   row,   r8
    alias   grain, r9
    save    self=rdi, column, declined
    mov     column, [self + round.column]
    mov     rax, [self + round.clock]
    mov     rdi, [rax + clock.texts]
    mov     rcx, [self + round.count]
.next_text:
    movzx   row.d, byte [self + round.left + rcx - 1]
    text_of rax, rdx, rdi, row
    mov     [self + round.texts + text_list.starts + (rcx - 1) * 8], rax
    mov     [self + round.texts + text_list.sizes + (rcx - 1) * 4], edx
    dec     ecx
    jnz     .next_text
    invoke  [self + time_pattern.read], &[self + round.numbers], [self + round.count], self, \
            &[self + round.texts]
    mov     declined, rax

    ; The declined cells get junk, until their turn comes.
    mov     rax, [self + round.clock]
    movzx   grain.d, byte [rax + moment.grain]
    mov     r10, [self + round.count]
    cmp     qword [column + cells.is_wide], 0
    jne     .next_wide
.next_narrow:
    movzx   row.d, byte [self + round.left + r10 - 1]
    mov     [column + CELL_DECIMALS + row], grain.b
    mov     rax, [self + round.numbers + number_list.values + (r10 - 1) * 8]
    mov     [column + CELL_VALUES + row * 8], rax
    dec     r10d
    jnz     .next_narrow
.stored:
    xor     ecx, ecx
    jmp     .check_end
.next_declined:
    movzx   eax, byte [self + round.numbers + number_list.declined + rcx]
    mov     al, [self + round.left + rax]
    mov     [self + round.left + rcx], al
    inc     ecx
.check_end:
    cmp     rcx, declined
    jb      .next_declined
    mov     rax, declined
    restore
    ret

.next_wide:
    movzx   row.d, byte [self + round.left + r10 - 1]
    mov     [column + CELL_DECIMALS + row], grain.b
    invoke  time_pattern_fine, self, [self + round.texts + text_list.starts + (r10 - 1) * 8]
    mov     rcx, rax
    mov     rax, WIDEN_FACTOR
    imul    qword [self + round.numbers + number_list.values + (r10 - 1) * 8]
    add     rax, rcx
    adc     rdx, 0
    add     row.d, row.d
    mov     [column + CELL_VALUES + row * 8], rax
    mov     [column + CELL_VALUES + row * 8 + 8], rdx
    dec     r10d
    jnz     .next_wide
    jmp     .stored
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
