; Adding a subject's values to the entries of their rows. The aggregates have a loop each,
; and see only the values that are not missing.

%include "include/macros.inc"
%include "1brc/value/number.inc"
%include "1brc/steps/block.inc"

VECTOR  equ 16
ENTRIES equ worker.keys + key_batch.entries

define_step add

section .rodata
align VECTOR, db 0
decimal_bits: times VECTOR db NUMBER_DECIMALS

; add_decimals: keep the most decimals that a subject's values have had.
;   in:    rdi = worker*; rsi = the subject; r9 = its cells*
;   keeps: all general registers but rax and rcx
proc add_decimals
    alias   column, r9
    alias   most,   xmm0
    mov     rax, [rdi + worker.rows]
    pxor    most, most
    clear_spare_decimals column, rax, most
    xor     ecx, ecx
.next_line:
    %assign at 0
    %rep    CACHE_LINE / VECTOR
        movdqa  xmm1, [column + CELL_DECIMALS + rcx + at]
        pand    xmm1, [decimal_bits]
        pmaxub  most, xmm1
        %assign at at + VECTOR
    %endrep
    add     ecx, CACHE_LINE
    cmp     rcx, rax
    jb      .next_line
    %assign distance 8
    %rep    4
        movdqa  xmm1, most
        psrldq  xmm1, distance
        pmaxub  most, xmm1
        %assign distance distance / 2
    %endrep
    movd    eax, most
    cmp     al, [rdi + worker.decimals + rsi]
    jbe     .done
    mov     [rdi + worker.decimals + rsi], al
.done:
    ret
endproc

; add_run: count a subject's missing cells, and add the others if they are numbers.
; By now, being missing is the only problem that a cell can have.
;   in:    as a step, whose argument is the subject
;   fails: with a message, without memory
proc add_run
    alias   subject,    rsi
    alias   entries,    rdx
    alias   column,     r9
    alias   kept,       r8
    alias   index,      r10
    alias   missing,    r11             ; the offset of their count in an entry
    alias   value_size, rdi
    save    self=rdi
    frame   BLOCK_ROWS * (8 + WIDE_SIZE)
    %define KEPT_VALUES rsp + BLOCK_ROWS * 8

    cells_of column, [rsi + step.input]
    mov     subject, [rsi + step.arguments]
    cmp     subject, [the_plan + plan.number_count]
    jae     .has_decimals
    call    add_decimals
.has_decimals:
    lea     entries, [self + ENTRIES]
    mov     kept, [self + worker.rows]
    cmp     qword [column + cells.has_problems], 0
    jne     .some_missing
.add_all:
    lea     rcx, [column + CELL_VALUES]
.add:
    cmp     subject, [the_plan + plan.number_count]
    jae     .done
    invoke  shape_add, [self + worker.groups + map.shape], rsi, rdx, rcx, r8
    add     [self + worker.groups + cache.held], rax
.done:
    restore
    ret

    ; Every row is copied to the end of the lists, which advance only past a value. The column
    ; stays as it is, since two subjects may share it.
.some_missing:
    cmp     subject, [the_plan + plan.number_count]
    jb      .count_missing
    push    subject
    invoke  codes_count, self, subject, column
    pop     subject
    lea     entries, [self + ENTRIES]
.count_missing:
    state_offset missing, subject, AGGREGATE_COUNT
    test    missing, missing
    jz      .add_all                    ; the rows with problems have been dropped
    mov     value_size, [self + worker.groups + map.shape]
    mov     value_size, [value_size + shape.value_size]
    xor     kept.d, kept.d
    xor     index.d, index.d
.next_row:
    mov     rcx, [entries + index * 8]
    mov     [rsp + kept * 8], rcx
    cmp     value_size.d, NARROW_SIZE
    jne     .wide
    mov     rax, [column + CELL_VALUES + index * 8]
    mov     [KEPT_VALUES + kept * 8], rax
.copied:
    xor     eax, eax
    cmp     [column + cells.problems + index], al
    setne   al
    add     [rcx + missing], rax
    inc     kept
    sub     kept, rax
    inc     index
    cmp     index, [self + worker.rows]
    jb      .next_row
    mov     entries, rsp
    lea     rcx, [KEPT_VALUES]
    test    kept, kept
    jnz     .add
    jmp     .done

.wide:
    lea     rax, [index + index]
    movdqa  xmm0, [column + CELL_VALUES + rax * 8]
    lea     rax, [kept + kept]
    movdqu  [KEPT_VALUES + rax * 8], xmm0
    jmp     .copied
    %undef  KEPT_VALUES
endproc
