; The units of a column of numbers. Its first value in a file decides what may follow:
;
;   first          then
;   5              plain numbers, and the first currency sign that comes
;   $5             plain numbers, and that sign
;   5% or 5ms      only the same: beside them, 0.5 could mean several things
;
; Any other value is a bad row, but a bare 0 fits everywhere and decides nothing. To know which
; value is the first, a worker waits for the chunks before its own, at most twice in a file.
; A block of a plain column comes here only if it has some text that is no plain number.

%include "include/macros.inc"
%include "input/input.inc"
%include "1brc/value/unit.inc"
%include "1brc/steps/block.inc"

; units_read: give a value to each cell that has a unit or brackets, and a problem to each
; whose unit does not fit.
;   in:    rdi = worker*; rsi = the cells* of the texts; rdx = those of the numbers; rcx = the pick
;   out:   CF is set if a value is too wide for the column
proc units_read
    save    self=rdi, texts=rsi, column=rdx, known, index
    mov     known, [self + worker.findings]
    lea     known, [known + findings.units + rcx * 8]
    mov     index, [self + worker.rows]
.next_row:
    dec     index
    clc
    js      .done
    cmp     byte [column + cells.problems + index], PROBLEM_MISSING
    je      .next_row
.read:
    invoke  units_of_cell, self, texts, column, index
    test    ecx, ecx
    jnz     .problem
    invoke  unit_compare, [known], r9
    cmp     ecx, UNIT_DECIDES
    je      .decide
    ja      .misfit
    xchg    cl, [column + cells.problems + index]
    jrcxz   .next_row                   ; a plain number has its value
    invoke  cells_put_number, column, index
    jnc     .next_row
.done:
    restore
    ret

.decide:
    invoke  input_count_before, [self + worker.number]
    test    rax, rax
    js      .misfit                     ; the run ends at an earlier row
    invoke  units_decide, self, texts, column, index, known
    jmp     .read
.misfit:
    mov     ecx, PROBLEM_OTHER_UNIT
.problem:
    mov     [column + cells.problems + index], cl
    mov     byte [column + CELL_DECIMALS + index], 0
    or      [column + cells.has_problems], ecx
    jmp     .next_row
endproc

; units_of_cell: find the unit of a cell.
;   in:    rdi = worker*; rsi, rdx = cells*, as for units_read; rcx = the index
;   out:   ecx = a PROBLEM, or 0 and r9 = the unit: UNIT_NONE for a bare 0. If the cell was no
;          plain number, also its value, as unit_parse gives that
;   reads: as unit_parse
proc units_of_cell
    alias   texts,  rsi
    alias   column, rdx
    alias   index,  r8
    mov     index, rcx
    movzx   ecx, byte [column + cells.problems + index]
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    je      .parse
    movzx   eax, byte [column + CELL_DECIMALS + index]
    cmp     qword [column + cells.is_wide], 0
    je      .last_word
    add     index, index
    or      rax, [column + CELL_VALUES + index * 8 + 8]
.last_word:
    xor     r9d, r9d
    or      rax, [column + CELL_VALUES + index * 8]
    setnz   r9b                         ; UNIT_PLAIN
    ret

.parse:
    mov     rdx, [rdi + worker.layout]
    mov     rdi, [texts + CELL_STARTS + index * 8]
    mov     esi, [texts + CELL_SIZES + index * 4]
    add     rsi, rdi
    jmp     unit_parse
endproc

; units_decide: among a block's first rows, let the earliest in the file that decides the
; column's unit do so, if any does. No earlier chunk is being read.
;   in:    rdi = worker*; rsi, rdx = cells*, as for units_read; rcx = the last of those rows;
;          r8 = the address of the column's unit
proc units_decide
    save    self=rdi, texts=rsi, column=rdx, index=rcx, known=r8, earliest
    frame   8                           ; the unit of that row
    mov     earliest, -1
.next_row:
    cmp     [self + worker.row_starts + index * 8], earliest
    jae     .advance
    invoke  units_of_cell, self, texts, column, index
    test    ecx, ecx
    jnz     .advance
    invoke  unit_compare, [known], r9
    cmp     ecx, UNIT_DECIDES
    jne     .advance
    mov     earliest, [self + worker.row_starts + index * 8]
    mov     [rsp], r9
.advance:
    dec     index
    jns     .next_row
    inc     earliest
    jz      .done
    mov     rax, [rsp]
    mov     [known], rax
.done:
    restore
    ret
endproc
