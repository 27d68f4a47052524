; Missing values that no kernel finds: those among texts, and the numbers that --missing
; names, such as -999, which the kernels read like any other.

%include "include/macros.inc"
%include "1brc/value/number.inc"
%include "1brc/steps/block.inc"

define_step missing

; missing_run: mark the missing cells of a column of texts.
;   in:  as a step, whose arguments are the column that is marked, which may be made from the
;        input; and 1 if a step wrote the texts, so that only an empty one is missing
proc missing_run
    save    self=rdi, texts, column, index, layout, is_written

    cells_of texts, [rsi + step.input]
    cells_of column, [rsi + step.arguments]
    mov     is_written, [rsi + step.arguments + 8]
    mov     qword [column + cells.has_problems], 0
    mov     index, [self + worker.rows]

    mov     layout, [self + worker.layout]
.next_row:
    mov     rdi, [texts + CELL_STARTS + (index - 1) * 8]
    mov     esi, [texts + CELL_SIZES + (index - 1) * 4]
    movzx   ecx, byte [rdi]
    test    esi, esi
    jz      .ask
    cmp     byte [layout + notation.may_be_missing + rcx], 0
    jne     .maybe
.present:
    xor     eax, eax
.known:
    mov     [column + cells.problems + index - 1], al
    dec     index
    jnz     .next_row
    restore
    ret

.maybe:
    test    is_written, is_written
    jnz     .present
.ask:
    add     rsi, rdi
    invoke  number_is_missing, rdi, rsi, [self + worker.layout]
    or      [column + cells.has_problems], al
    jmp     .known
endproc

; missing_mark: give PROBLEM_MISSING to the cells that hold such a number.
;   in:  rdi = worker*; rsi = cells*, with their values
proc missing_mark
    alias   self,   rdi
    alias   column, rsi
    alias   low,    rax
    alias   high,   rdx
    alias   index,  rcx
    alias   size,   r8
    alias   given,  r9                  ; the next of notation.values
    alias   left,   r10
    alias   value,  r11

    mov     size, [column + cells.is_wide]
    lea     size, [size * (WIDE_SIZE - NARROW_SIZE) + NARROW_SIZE]
    mov     given, [self + worker.layout]
    mov     left, [given + notation.value_count]
    add     given, notation.values
.next_number:
    dec     left
    js      .done
    mov     low, [given]
    mov     high, [given + 8]
    add     given, MISSING_VALUE_SIZE
    cmp     size, NARROW_SIZE
    jne     .search

    ; No narrow value can equal a number that has no narrow form.
    mov     rcx, WIDEN_FACTOR / 2 - 1
    lea     value, [high + rcx]
    add     rcx, rcx
    cmp     value, rcx
    ja      .next_number
    mov     rcx, WIDEN_FACTOR
    idiv    rcx
    test    rdx, rdx
    jnz     .next_number

.search:
    lea     value, [column + CELL_VALUES]
    xor     index.d, index.d
.next_row:
    cmp     low, [value]
    je      .maybe_equal
.advance:
    add     value, size
    inc     index
    cmp     index, [self + worker.rows]
    jb      .next_row
    jmp     .next_number
.done:
    ret

.maybe_equal:
    cmp     size, NARROW_SIZE
    je      .equal
    cmp     high, [value + 8]
    jne     .advance
    ; A cell that has a problem holds junk, and a tiny value is only rounded to 0.
.equal:
    cmp     byte [column + cells.problems + index], 0
    jne     .advance
    test    byte [column + CELL_DECIMALS + index], NUMBER_TINY
    jnz     .advance
    mov     byte [column + cells.problems + index], PROBLEM_MISSING
    mov     byte [column + CELL_DECIMALS + index], 0
    or      qword [column + cells.has_problems], PROBLEM_MISSING
    jmp     .advance
endproc
