; Reading a column of a block as numbers. A kernel takes the plain ones, and
; number_parse, which defines what every number means, takes those that it declines.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "1brc/value/number.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/pending.inc"

VECTOR equ 16

; A wide value whose upper half is within this has a narrow form that is far from
; the ends of 64 bits.
NARROW_REACH equ WIDEN_FACTOR / 2 - 2

section .rodata
align VECTOR, db 0
decimal_bits: times VECTOR db NUMBER_DECIMALS
number_kernels:
    offsets numbers_narrow_sse2, numbers_narrow_avx2, numbers_narrow_avx2
    offsets numbers_wide_sse2, numbers_wide_avx2, numbers_wide_avx2

; values_take: read the value columns of a block, and drop the rows that have a bad
; value. The worker turns wide at the first value that is not narrow.
;   in:    rdi = worker*, with rows
;   fails: with a message, without memory
proc values_take
    save    self=rdi, slot, value_size

.read:
    mov     rax, [self + worker.groups + map.shape]
    mov     value_size, [rax + shape.value_size]
    xor     slot.d, slot.d
    jmp     .check_read
.next_read:
    invoke  values_read, self, slot, value_size
    test    eax, eax
    jnz     .widen
    inc     slot
.check_read:
    cmp     slot, [the_plan + plan.first_key]
    jb      .next_read

    xor     slot.d, slot.d
    jmp     .check_reject
.next_reject:
    ; A missing value is allowed where the entries count those.
    imul    eax, slot.d, column_size
    lea     rdx, [the_plan + plan.columns]
    mov     edx, [rdx + rax + column.needs]
    and     edx, 1 << AGGREGATE_COUNT
    invoke  values_reject, self, slot, edx
    inc     slot
.check_reject:
    cmp     slot, [the_plan + plan.first_key]
    jb      .next_reject

    invoke  drop_rows, self, value_size
    cmp     qword [self + worker.rows], 0
    je      .done
.next_note:
    dec     slot
    js      .done
    invoke  values_note, self, slot
    jmp     .next_note
.done:
    restore
    ret

.widen:
    invoke  cache_widen, &[self + worker.groups]
    jmp     .read
endproc

; values_read: give each cell of a slot its value and decimals, or its problem.
;   in:  rdi = worker*; rsi = the slot; rdx = NARROW_SIZE or WIDE_SIZE
;   out: eax = 0; or 1, with the cells unfinished, if a value has no narrow form
proc values_read
    alias   left,   r13
    alias   index,  r14
    alias   slot,   r13                 ; until the kernel has run
    alias   kernel, r14
    save    self=rdi, column, value_size=rdx, left, index

    cells_of column, rsi
    mov     slot, rsi
    invoke  cells_clear_problems, column
    call    cpu_tier
    lea     ecx, [rax + TIER_COUNT]
    cmp     value_size, NARROW_SIZE
    cmovne  eax, ecx
    offset_at kernel, number_kernels, rax
    invoke  values_choose_mark, self, slot
    mov     ecx, eax
    invoke  kernel, column, [self + worker.rows]
    mov     left, rax

.next_declined:
    dec     left
    js      .all_read
    movzx   index.d, byte [column + number_list.declined + left]
    mov     rdi, [column + CELL_STARTS + index * 8]
    mov     esi, [column + CELL_SIZES + index * 4]
    add     rsi, rdi
    invoke  number_parse, rdi, rsi, [self + worker.layout]
    test    ecx, ecx
    jnz     .problem
    mov     [column + CELL_DECIMALS + index], r8b
    cmp     value_size, NARROW_SIZE
    je      .narrow
    shl     index.d, 4
    mov     [column + CELL_VALUES + index], rax
    mov     [column + CELL_VALUES + index + 8], rdx
    jmp     .next_declined

.narrow:
    and     r8d, NUMBER_DECIMALS
    cmp     r8d, NARROW_DECIMALS
    ja      .too_wide
    mov     rcx, NARROW_REACH
    lea     rsi, [rdx + rcx]
    add     rcx, rcx
    cmp     rsi, rcx
    ja      .too_wide
    mov     rcx, WIDEN_FACTOR
    idiv    rcx
    mov     [column + CELL_VALUES + index * 8], rax
    jmp     .next_declined

.problem:
    mov     [column + cells.problems + index], cl
    mov     byte [column + CELL_DECIMALS + index], 0
    mov     qword [column + cells.has_problems], 1
    jmp     .next_declined

.all_read:
    invoke  missing_mark, self, column, value_size
    xor     eax, eax
    jmp     .done
.too_wide:
    mov     eax, 1
.done:
    restore
    ret
endproc

; values_choose_mark: choose what the kernel may take. It must leave to
; number_parse whatever is ambiguous, and the first value of a column that has a
; decimal comma or looks like thousands, since the two together are an error.
;   in:  rdi = worker*; rsi = the slot
;   out: edx = the decimal mark; eax = NUMBERS_NO_GROUP or NUMBERS_ANY_DECIMALS
proc values_choose_mark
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

; values_reject: reject the rows whose cell of a slot has a problem, unless they are
; dropped already.
;   in:  rdi = worker*; rsi = the slot; edx = a problem that is allowed, or 0
proc values_reject
    save    self=rdi, slot=rsi, column, allowed=edx, index

    cells_of column, slot
    cmp     qword [column + cells.has_problems], 0
    je      .done
    mov     index, [self + worker.rows]
.next_row:
    dec     index
    js      .done
    movzx   edx, byte [column + cells.problems + index]
    test    edx, edx
    jz      .next_row
    cmp     edx, allowed.d
    je      .next_row
    cmp     byte [self + worker.dropped + index], 0
    jne     .next_row
    dec     byte [self + worker.dropped + index]
    mov     qword [self + worker.has_dropped], 1
    invoke  pending_reject, self, [self + worker.row_starts + index * 8], rdx, slot.d
    jmp     .next_row
.done:
    restore
    ret
endproc

; note_if BIT, KIND, PROBLEM: note the row at hand if its value has a NUMBER bit.
%macro note_if 3
    test    byte [column + CELL_DECIMALS + index], %1
    jz      %%done
    mov     rdi, self
    lea     esi, [%2]
    mov     rdx, [self + worker.row_starts + index * 8]
    mov     ecx, %3
    invoke  pending_add, rdi, rsi, rdx, rcx, slot.d
%%done:
%endmacro

; values_note: keep the most decimals of a slot's values, and note those that
; number_parse has marked.
;   in:  rdi = worker*, with rows; rsi = the slot
proc values_note
    alias   most,   xmm0
    alias   marked, xmm1
    save    self=rdi, slot=rsi, column, index

    cells_of column, slot
    mov     index, [self + worker.rows]
    pxor    most, most
    pxor    marked, marked
    movdqu  [column + CELL_DECIMALS + index], most  ; the list after the decimals is spent
    xor     ecx, ecx
.next_vector:
    movdqa  xmm2, [column + CELL_DECIMALS + rcx]
    por     marked, xmm2
    pand    xmm2, [decimal_bits]
    pmaxub  most, xmm2
    add     ecx, VECTOR
    cmp     rcx, index
    jb      .next_vector

    %assign distance 8
    %rep 4
        movdqa  xmm2, most
        psrldq  xmm2, distance
        pmaxub  most, xmm2
        %assign distance distance / 2
    %endrep
    movd    eax, most
    cmp     al, [self + worker.decimals + slot]
    jbe     .kept
    mov     [self + worker.decimals + slot], al
.kept:
    psubusb marked, [decimal_bits]
    pxor    xmm2, xmm2
    pcmpeqb marked, xmm2
    pmovmskb eax, marked
    inc     ax
    jnz     .next_row
.done:
    restore
    ret

.next_row:
    dec     index
    js      .done
    note_if NUMBER_COMMA, abs FINDING_COMMA + 2 * slot, PROBLEM_MIXED_MARKS
    note_if NUMBER_GROUPED, abs FINDING_GROUPED + 2 * slot, PROBLEM_MIXED_MARKS
    note_if NUMBER_TINY, abs FINDING_TINY, PROBLEM_TINY
    jmp     .next_row
endproc
