; The constants of expressions, as columns. COL:binN is arithmetic with one.

%include "include/macros.inc"
%include "1brc/value/exact.inc"
%include "1brc/steps/block.inc"

extern arithmetic_run   ; arithmetic.asm

%define bin_run arithmetic_run
define_step constant, TYPE_NUMBER
define_step bin, TYPE_NUMBER, bin_read, TYPE_NUMBER

; bin_read: read binN, where N is a number above 0.
;   in:    as a suffix; the arguments are N, as a wide value
proc bin_read
    save    arguments=rdx
    lea     rax, [rdi + 3]
    cmp     rax, rsi
    jae     .other
    cmp     word [rdi], "bi"
    jne     .other
    cmp     byte [rdi + 2], 'n'
    jne     .other
    invoke  exact_parse, rax, rsi
    test    ecx, ecx
    jnz     .other
    mov     [arguments], rax
    mov     [arguments + 8], rdx
    or      rax, rdx
    jz      .other
    mov     eax, 1
    restore
    ret

.other:
    xor     eax, eax
    restore
    ret
endproc

; constant_run: fill all rows of a column with one number, once. It has the decimals that it needs.
;   in:    as a step, whose arguments are the wide value
proc constant_run
    alias   self, rdi
    cells_of rax, [rsi + step.output]
    cmp     qword [rax + cells.memo], 0
    je      .fill
    ret

.fill:
    save    column=rax, now=rsi, decimals, index
    inc     qword [column + cells.memo]
    mov     rax, [now + step.arguments]
    mov     rdx, [now + step.arguments + 8]
    mov     rcx, WIDE_ONE
    div     rcx
    mov     rax, rdx
    mov     decimals.d, WIDE_DECIMALS
    mov     ecx, 10
.drop_zero:
    xor     edx, edx
    div     rcx
    test    edx, edx
    jnz     .first_row
    dec     decimals.d
    jnz     .drop_zero
.first_row:
    xor     index.d, index.d
.next_row:
    mov     rax, [now + step.arguments]
    invoke  cells_put_number, column, index, [now + step.arguments + 8], rcx, decimals
    jc      .too_wide
    inc     index
    cmp     index, BLOCK_ROWS
    jb      .next_row
    restore
    ret

.too_wide:
    mov     qword [column + cells.is_wide], 1
    jmp     .first_row
endproc
