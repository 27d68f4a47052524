; One operation on two columns of numbers. Where both are narrow, a kernel takes the whole block,
; and shows afterwards whether the results are narrow too. Any other block goes row by row through
; value/exact.asm, which defines them.
;
; A cell that is no number gives a missing one here. It is its own column's check that rejects the row.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "simd/arithmetic.inc"
%include "1brc/value/exact.inc"
%include "1brc/steps/block.inc"

VECTOR equ 16

define_step arithmetic, TYPE_NUMBER

struc operands
    .left:      resq 1      ; cells*
    .right:     resq 1
    .results:   resq 1
    .rows:      resq 1
    .operation: resq 1
    .are_raw:   resq 1      ; 1 if the operands stay narrow: their quotient is the same, and takes less
endstruc

section .rodata
align VECTOR, db 0
decimal_bits:    times VECTOR db NUMBER_DECIMALS
narrow_decimals: times VECTOR db NARROW_DECIMALS
all_missing:     times VECTOR db PROBLEM_MISSING
; From VECTOR - n on: n times 0xff, and then 0.
first_rows:      times VECTOR db 0xff
                 times VECTOR db 0
arithmetic_kernels:
    offsets arithmetic_add_sse2, arithmetic_add_avx2, arithmetic_add_avx512
    offsets arithmetic_subtract_sse2, arithmetic_subtract_avx2, arithmetic_subtract_avx512
    offsets arithmetic_multiply_sse2, arithmetic_multiply_avx2, arithmetic_multiply_avx512
    offsets arithmetic_floor, arithmetic_floor, arithmetic_floor
arithmetic_routines:
    offsets exact_add, exact_subtract, exact_multiply, exact_floor, exact_divide

; arithmetic_run: give each row its result and the decimals of that, or its problem.
;   in:    as a step, whose arguments are the column on the right and an OPERATION
proc arithmetic_run
    save    self=rdi, left, right, results
    frame   operands_size
    cells_of left, [rsi + step.input]
    cells_of right, [rsi + step.arguments]
    cells_of results, [rsi + step.output]
    mov     [rsp + operands.left], left
    mov     [rsp + operands.right], right
    mov     [rsp + operands.results], results
    mov     rax, [self + worker.rows]
    mov     [rsp + operands.rows], rax
    mov     rax, [rsi + step.arguments + 8]
    mov     [rsp + operands.operation], rax

    invoke  cells_clear_problems, results
    invoke  arithmetic_decimals, rsp
    or      rax, [left + cells.is_wide]
    or      rax, [right + cells.is_wide]
    mov     [results + cells.is_wide], rax
    mov     rax, [left + cells.has_problems]
    or      rax, [right + cells.has_problems]
    jz      .all_there
    invoke  arithmetic_missing, results, left, [self + worker.rows]
    invoke  arithmetic_missing, results, right, [self + worker.rows]
.all_there:
    mov     byte [rsp + operands.are_raw], 0
    cmp     qword [results + cells.is_wide], 0
    jne     .wide
    cmp     qword [rsp + operands.operation], OPERATION_DIVIDE
    sete    [rsp + operands.are_raw]
    je      .wide

    call    cpu_tier
    imul    ecx, [rsp + operands.operation], TIER_COUNT
    add     eax, ecx
    offset_at r8, arithmetic_kernels, rax
    invoke  r8, &[results + CELL_VALUES], [self + worker.rows], &[left + CELL_VALUES], \
            &[right + CELL_VALUES]
    or      rax, 1
    or      rdx, 1
    bsr     rax, rax
    bsr     rdx, rdx
    cmp     qword [rsp + operands.operation], OPERATION_MULTIPLY
    je      .product
    cmp     eax, edx
    cmovb   eax, edx
    cmp     eax, SUM_REACH
    ja      .wide
.done:
    restore
    ret

.product:
    add     eax, edx
    cmp     eax, PRODUCT_REACH
    jbe     .done
.wide:
    invoke  arithmetic_wide, rsp
    jmp     .done
endproc

; combine_decimals INSTRUCTION: the loop of arithmetic_decimals. The last vector has rows beyond
; the block, so each joins `most` one turn late.
%macro combine_decimals 1
%%next_vector:
    pmaxub  most, latest
    movdqa  latest, [left + CELL_DECIMALS + index]
    movdqa  xmm2, [right + CELL_DECIMALS + index]
    pand    latest, bits
    pand    xmm2, bits
    %1      latest, xmm2
    movdqa  [results + CELL_DECIMALS + index], latest
    add     index, VECTOR
    cmp     index, rows
    jb      %%next_vector
%endmacro

; arithmetic_decimals: give each result its decimals. A product has those of both factors together,
; a bin those of its size, and any other the more of the two.
;   in:    rdi = operands*
;   out:   rax = 1 if some result has more than a narrow value can, else 0
proc arithmetic_decimals
    alias   left,    rsi
    alias   right,   rdx
    alias   results, r8
    alias   rows,    r9
    alias   index,   rcx
    alias   most,    xmm0
    alias   latest,  xmm1
    alias   bits,    xmm3
    mov     left, [rdi + operands.left]
    mov     right, [rdi + operands.right]
    mov     results, [rdi + operands.results]
    mov     rows, [rdi + operands.rows]
    pxor    most, most
    pxor    latest, latest
    movdqa  bits, [decimal_bits]
    xor     index.d, index.d
    cmp     qword [rdi + operands.operation], OPERATION_MULTIPLY
    je      .product
    cmp     qword [rdi + operands.operation], OPERATION_FLOOR
    cmove   left, right
    combine_decimals pmaxub
    xor     eax, eax
    ret

.product:
    combine_decimals paddb
    sub     index, rows
    lea     rax, [first_rows]
    movdqu  xmm2, [rax + index]
    pand    latest, xmm2
    pmaxub  most, latest
    pcmpgtb most, [narrow_decimals]
    pmovmskb ecx, most
    xor     eax, eax
    test    ecx, ecx
    setnz   al
    ret
endproc

; arithmetic_missing: make the results missing where an operand has a problem. The junk in its cell
; becomes 0, which keeps it out of the kernel's reach.
;   in:    rdi = the results' cells*; rsi = the operand's; rdx = the rows
proc arithmetic_missing
    alias   results, rdi
    alias   operand, rsi
    alias   rows,    rdx
    alias   index,   rcx
    alias   sound,   xmm0
    cmp     qword [operand + cells.has_problems], 0
    je      .done
    mov     qword [results + cells.has_problems], PROBLEM_MISSING
    xor     index.d, index.d
.next_vector:
    pxor    sound, sound
    pcmpeqb sound, [operand + cells.problems + index]
    pmovmskb eax, sound
    movdqa  xmm1, [results + CELL_DECIMALS + index]
    pand    xmm1, sound
    movdqa  [results + CELL_DECIMALS + index], xmm1
    pandn   sound, [all_missing]
    por     sound, [results + cells.problems + index]
    movdqa  [results + cells.problems + index], sound
    cmp     qword [operand + cells.is_wide], 0
    jne     .advance
    xor     eax, (1 << VECTOR) - 1
    jz      .advance
.next_problem:
    bsf     r8d, eax
    add     r8d, index.d
    mov     qword [operand + CELL_VALUES + r8 * NARROW_SIZE], 0
    lea     r8d, [rax - 1]
    and     eax, r8d
    jnz     .next_problem
.advance:
    add     index, VECTOR
    cmp     index, rows
    jb      .next_vector
.done:
    ret
endproc

; arithmetic_floor: round narrow values down to multiples of one that is above 0.
;   in:    as simd/arithmetic.inc says; all on the right are the same
;   out:   likewise
proc arithmetic_floor
    alias   results, rdi
    alias   index,   rsi
    alias   lefts,   r8
    alias   size,    rcx
    alias   reach,   r9
    alias   value,   r10
    mov     lefts, rdx
    mov     size, [rcx]
    xor     reach.d, reach.d
.next_row:
    mov     value, [lefts + (index - 1) * 8]
    lea     rax, [value + value]
    xor     rax, value
    or      reach, rax
    mov     rax, value
    cqo
    idiv    size
    sub     value, rdx
    sar     rdx, 63                     ; the division rounds towards 0
    and     rdx, size
    sub     value, rdx
    mov     [results + (index - 1) * 8], value
    dec     index
    jnz     .next_row
    mov     rax, reach
    lea     rdx, [size + size]
    ret
endproc

; arithmetic_wide: work out each result that is not missing, as a wide value.
;   in:    rdi = operands*
proc arithmetic_wide
    save    self=rdi, left, right, results, index, routine
    mov     left, [self + operands.left]
    mov     right, [self + operands.right]
    mov     results, [self + operands.results]
    mov     index, [self + operands.rows]
    mov     qword [results + cells.is_wide], 1
    mov     rax, [self + operands.operation]
    offset_at routine, arithmetic_routines, rax
.next_row:
    dec     index
    js      .done
    cmp     byte [results + cells.problems + index], 0
    jne     .next_row
    cmp     byte [self + operands.are_raw], 0
    jne     .raw
    invoke  cells_value, right, index
    mov     r8, rax
    mov     rcx, rdx
    invoke  cells_value, left, index
.operate:
    invoke  routine, rax, rdx, r8, rcx
    test    ecx, ecx
    jnz     .problem
    lea     rcx, [index + index]
    mov     [results + CELL_VALUES + rcx * 8], rax
    mov     [results + CELL_VALUES + rcx * 8 + 8], rdx
    or      rdx, rax
    invoke  arithmetic_mark, self, index, rdx
    jmp     .next_row
.done:
    restore
    ret

.raw:
    mov     r8, [right + CELL_VALUES + index * NARROW_SIZE]
    mov     rcx, r8
    sar     rcx, 63
    mov     rax, [left + CELL_VALUES + index * NARROW_SIZE]
    cqo
    jmp     .operate
.problem:
    mov     [results + cells.problems + index], cl
    mov     byte [results + CELL_DECIMALS + index], 0
    or      [results + cells.has_problems], ecx
    jmp     .next_row
endproc

; arithmetic_mark: note whether a wide result is rounded, and whether it may be 0 only through that.
;   in:    rdi = operands*; rsi = the row; rdx = 0 if the result is
proc arithmetic_mark
    alias   self,     rdi
    alias   index,    rsi
    alias   decimals, rax
    alias   given,    rcx               ; the decimals of each operand, in a byte
    alias   results,  r8
    cmp     qword [self + operands.operation], OPERATION_FLOOR
    je      .done
    mov     rax, [self + operands.left]
    movzx   given.d, byte [rax + CELL_DECIMALS + index]
    mov     rax, [self + operands.right]
    movzx   eax, byte [rax + CELL_DECIMALS + index]
    mov     ch, al
    mov     results, [self + operands.results]
    movzx   decimals.d, byte [results + CELL_DECIMALS + index]
    cmp     decimals.d, WIDE_DECIMALS
    ja      .beyond
    cmp     qword [self + operands.operation], OPERATION_DIVIDE
    je      .rounded
    lea     r10d, [given + given]       ; NUMBER_ROUNDED is two bits side by side
    and     r10d, given.d
    test    r10d, NUMBER_GROUPED * 0x0101
    jz      .store
    jmp     .rounded
.beyond:
    mov     decimals.d, WIDE_DECIMALS
.rounded:
    or      decimals.d, NUMBER_ROUNDED
.store:
    mov     [results + CELL_DECIMALS + index], decimals.b
    test    rdx, rdx
    jz      .zero
.done:
    ret

.zero:
    test    given.d, NUMBER_TINY * 0x0101
    jnz     .tiny
    cmp     qword [self + operands.operation], OPERATION_MULTIPLY
    jb      .done
    mov     r10, index
    mov     rcx, [self + operands.right]
    invoke  cells_value, [self + operands.left], index
    or      rax, rdx
    jz      .done
    invoke  cells_value, rcx, r10
    mov     index, r10
    or      rax, rdx
    jz      .done
.tiny:
    or      byte [results + CELL_DECIMALS + index], NUMBER_TINY
    ret
endproc
