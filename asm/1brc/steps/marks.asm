; Noting what a column's values show of its decimal marks, and those that were rounded to zero.

%include "include/macros.inc"
%include "1brc/value/digits.inc"
%include "1brc/value/number.inc"
%include "1brc/value/time.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/pending.inc"

VECTOR equ 16

; The upper half of a wide value below 1000 is within this.
THOUSAND_REACH equ 64

define_step marks

section .rodata
align VECTOR, db 0
decimal_bits: times VECTOR db NUMBER_DECIMALS

; note_if BIT, KIND, PROBLEM: note the row at hand if its value has a NUMBER bit.
%macro note_if 3
    test    byte [column + CELL_DECIMALS + index], %1
    jz      %%done
    invoke  pending_add, self, &[abs %2], [self + worker.row_starts + index * 8], %3, pick.d
%%done:
%endmacro

; marks_run: note the marked values of a column.
;   in:    as a step, whose argument is 1 for a subject's column; a test loses nothing by rounding
proc marks_run
    alias   marked, xmm1
    save    self=rdi, pick, column, index, number, is_counted
    mov     is_counted, [rsi + step.arguments]
    mov     number, [rsi + step.input]
    cells_of column, number
    cmp     byte [column + cells.reading], READ_NUMBERS
    jne     .done
    mov     index, [self + worker.rows]
    pxor    marked, marked
    clear_spare_decimals column, index, marked
    xor     ecx, ecx
.next_line:
    %assign at 0
    %rep    CACHE_LINE / VECTOR
        por     marked, [column + CELL_DECIMALS + rcx + at]
        %assign at at + VECTOR
    %endrep
    add     ecx, CACHE_LINE
    cmp     rcx, index
    jb      .next_line
    mov     rax, [self + worker.layout]
    cmp     qword [rax + layout.delimiter], ';'
    je      .semicolons
.check_marks:
    psubusb marked, [decimal_bits]
    pxor    xmm0, xmm0
    pcmpeqb marked, xmm0
    pmovmskb eax, marked
    inc     ax
    jnz     .some_marked
.done:
    restore
    ret

.semicolons:
    has_seen number, SEEN_FRACTION
    jnz     .check_marks
    test    byte [column + cells.kinds], ~(1 << TIME_NONE)
    jnz     .check_marks
    mov     cl, [rax + notation.decimal_comma]
    or      cl, [rax + notation.thousands]
    jnz     .check_marks
    invoke  marks_see_places, column, index, number
    jmp     .check_marks

.some_marked:
    pick_of pick, number
.next_row:
    dec     index
    js      .done
    note_if NUMBER_COMMA, FINDING_COMMA + 2 * pick, PROBLEM_MIXED_MARKS
    note_if NUMBER_GROUPED, FINDING_GROUPED + 2 * pick, PROBLEM_MIXED_MARKS
    test    is_counted, is_counted
    jz      .next_row
    note_if NUMBER_TINY, FINDING_TINY, PROBLEM_TINY
    test    byte [column + CELL_DECIMALS + index], NUMBER_TINY
    jz      .next_row
    see     number, SEEN_TINY
    jmp     .next_row
endproc

; marks_see_places: see which kinds of numbers a block has. Where semicolons part the fields,
; commas are apt to mark decimals. Then 2.155 beside 987 may well be thousands, unless some
; value has a point that cannot mark those.
;   in:    rdi = cells*; rsi = their count; rdx = their column; xmm1 = their decimals, ORed
;   keeps: xmm1
proc marks_see_places
    alias   column, rdi
    alias   index,  rsi
    alias   number, r8
    alias   seen,   r9
    mov     number, rdx
    xor     seen.d, seen.d
    pxor    xmm0, xmm0
    pcmpeqb xmm0, xmm1
    pmovmskb eax, xmm0
    inc     ax
    jnz     .next_row
    has_seen number, SEEN_WHOLE         ; all that such a block can show
    jnz     .done
.next_row:
    dec     index
    js      .note
    cmp     byte [column + cells.problems + index], 0
    jne     .next_row
    movzx   eax, byte [column + CELL_DECIMALS + index]
    and     eax, NUMBER_DECIMALS
    jz      .whole
    cmp     eax, GROUP_DIGITS
    jne     .fraction

    ; The whole part must have one to three digits.
    mov     rax, [column + CELL_VALUES + index * 8]
    cmp     qword [column + cells.is_wide], 0
    jne     .wide
.narrow:
    cqo
    xor     rax, rdx
    sub     rax, rdx
    sub     rax, NARROW_ONE
    cmp     rax, 999 * NARROW_ONE
    jae     .fraction
    or      seen.d, SEEN_THREE
    jmp     .next_row
.whole:
    or      seen.d, SEEN_WHOLE
    jmp     .next_row

.wide:
    lea     rcx, [index + index]
    mov     rax, [column + CELL_VALUES + rcx * 8]
    mov     rdx, [column + CELL_VALUES + rcx * 8 + 8]
    lea     rcx, [rdx + THOUSAND_REACH]
    cmp     rcx, 2 * THOUSAND_REACH
    ja      .fraction
    mov     rcx, WIDEN_FACTOR
    idiv    rcx
    jmp     .narrow

.fraction:
    mov     seen.d, SEEN_FRACTION
.note:
    lea     rax, [seen_columns]
    mov     al, [rax + number]
    not     eax
    test    al, seen.b
    jz      .done
    see     number, seen.b
.done:
    ret
endproc
