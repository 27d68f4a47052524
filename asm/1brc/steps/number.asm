; Reading a column of a block as numbers. A kernel takes the plain ones, and
; number_parse, which defines what every number means, takes those that it declines.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "1brc/value/number.inc"
%include "1brc/value/unit.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/pending.inc"

define_step number, TYPE_NUMBER

section .rodata
align 4, db 0
number_kernels:
    offsets numbers_narrow_sse2, numbers_narrow_avx2, numbers_narrow_avx512
    offsets numbers_wide_sse2, numbers_wide_avx2, numbers_wide_avx512

; number_run: give each text its value and decimals, or its problem. The column turns wide
; at the first value that is not narrow.
;   in:    as a step
proc number_run
    alias   kernel, r15
    save    self=rdi, texts, column, pick, left, kernel
    alias   index, r15                  ; once the kernel has run
    cells_of texts, [rsi + step.input]
    cells_of column, [rsi + step.output]
    pick_of pick, [rsi + step.output]
.read:
    invoke  cells_clear_problems, column
    call    cpu_tier
    imul    rcx, [column + cells.is_wide], TIER_COUNT
    add     eax, ecx
    offset_at kernel, number_kernels, rax
    invoke  number_choose_mark, self, pick
    invoke  kernel, &[column + cells.numbers], [self + worker.rows], rdx, eax, \
            &[texts + cells.texts]
    mov     left, rax

.next_declined:
    dec     left
    js      .all_read
    movzx   index.d, byte [column + CELL_DECLINED + left]
    mov     rdi, [texts + CELL_STARTS + index * 8]
    mov     esi, [texts + CELL_SIZES + index * 4]
    mov     ecx, PROBLEM_MISSING
    add     rsi, rdi
    cmp     rsi, rdi
    je      .problem
    invoke  number_parse, rdi, rsi, [self + worker.layout]
    test    ecx, ecx
    jnz     .problem
    invoke  cells_put_number, column, index
    jnc     .next_declined
.too_wide:
    mov     qword [column + cells.is_wide], 1
    jmp     .read

.problem:
    mov     [column + cells.problems + index], cl
    mov     byte [column + CELL_DECIMALS + index], 0
    or      [column + cells.has_problems], ecx
    jmp     .next_declined

.all_read:
    invoke  missing_mark, self, column
    mov     rax, [self + worker.findings]
    cmp     qword [rax + findings.units + pick * 8], UNIT_PLAIN
    jne     .units
    cmp     qword [column + cells.has_problems], PROBLEM_MISSING
    ja      .units
.done:
    restore
    ret

.units:
    invoke  units_read, self, texts, column, pick
    jc      .too_wide
    invoke  missing_mark, self, column
    jmp     .done
endproc

; number_choose_mark: choose what the kernel may take. It must leave to
; number_parse whatever is ambiguous, and the first value of a column that has a
; decimal comma or looks like thousands, since the two together are an error.
;   in:  rdi = worker*; rsi = the pick
;   out: edx = the decimal mark; eax = NUMBERS_NO_GROUP or NUMBERS_ANY_DECIMALS
proc number_choose_mark
    mov     edx, ','
    mov     rax, [rdi + worker.layout]
    cmp     byte [rax + notation.decimal_comma], 0
    jne     .any
    mov     edx, '.'
    cmp     byte [rax + notation.thousands], 0
    jne     .any
    mov     edx, ','
    invoke  pending_have, rdi, &[FINDING_COMMA + 2 * rsi]
    jnz     .no_group
    mov     edx, '.'
    add     rsi, FINDING_GROUPED - FINDING_COMMA
    call    pending_have
    jz      .no_group
.any:
    mov     eax, NUMBERS_ANY_DECIMALS
    ret

.no_group:
    mov     eax, NUMBERS_NO_GROUP
    ret
endproc
