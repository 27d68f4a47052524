; The keys of a block's rows. A key of one column is used where it lies. The
; columns of any other are copied side by side, as aggregate/entry.inc says.

%include "include/macros.inc"
%include "1brc/steps/block.inc"

VECTOR      equ 16
JOINT_SIZE  equ 2
ESCAPED_NUL equ 1

; While no key can be longer than this, each row gets the same room.
LONGEST_STRIDE equ 2 * KIB

KEY_STARTS equ worker.keys + key_list.starts
KEY_SIZES  equ worker.keys + key_list.sizes

; copy_field TARGET: copy `size` bytes of `text` in whole vectors, and keep the least
; byte of each place in `least`. Clobbers rax.
%macro copy_field 1
    xor     eax, eax
%%next_vector:
    movdqu  xmm0, [text + rax]
    movdqu  [%1 + rax], xmm0
    pminub  least, xmm0
    add     eax, VECTOR
    cmp     eax, size.d
    jb      %%next_vector
%endmacro

; keys_join: list the keys of a block's rows in worker.keys.
;   in:    rdi = worker*, with rows
;   fails: with a message, without memory
proc keys_join
    alias   self,   rdi
    alias   column, rsi

    mov     rax, [self + worker.rows]
    mov     [self + worker.keys + key_batch.count], rax
    cells_of column, [the_plan + plan.first_key]
    lea     rax, [self + KEY_STARTS]
    lea     rdx, [self + KEY_SIZES]
    cmp     qword [the_plan + plan.key_count], 1
    ja      .listed
    lea     rax, [self + worker.row_starts]     ; any address will do for sizes that stay 0
    jb      .listed
    lea     rax, [column + CELL_STARTS]
    lea     rdx, [column + CELL_SIZES]
.listed:
    mov     [self + worker.keys + key_batch.starts], rax
    mov     [self + worker.keys + key_batch.sizes], rdx
    ja      keys_copy
    ret
endproc

; keys_copy: join the key columns, one column at a time and in whole vectors. That
; is done anew by keys_copy_bytes if those vectors hold a NUL, which is rare.
;   in:    rdi = worker*; rsi = the cells* of the first key column
;   fails: with a message, without memory
;   reads: a vector past each field
proc keys_copy
    alias   index,  rcx
    alias   text,   rsi
    alias   size,   rdx
    alias   target, rdi
    alias   joined, r8                  ; the bytes before the column in its key
    alias   least,  xmm1                ; of the bytes copied
    save    self=rdi, column=rsi, limit=rsi, stride

    mov     stride.d, VECTOR
.next_size:
    invoke  keys_longest, &[limit + CELL_SIZES], [self + worker.rows]
    lea     stride, [stride + rax + JOINT_SIZE]
    add     limit, cells_size
    cells_of rax, [the_plan + plan.first_text]
    cmp     limit, rax
    jb      .next_size
    cmp     stride, LONGEST_STRIDE
    ja      .by_bytes

    lea     rdi, [self + worker.scratch]
    mov     rsi, [self + worker.rows]
    imul    rsi, stride
    call    arena_take
    mov     target, rax
    pcmpeqb least, least
    xor     index.d, index.d
.next_start:
    mov     text, [column + CELL_STARTS + index * 8]
    mov     size.d, [column + CELL_SIZES + index * 4]
    mov     [self + KEY_STARTS + index * 8], target
    mov     [self + KEY_SIZES + index * 4], size.d
    copy_field target
    add     target, stride
    inc     index
    cmp     index, [self + worker.rows]
    jb      .next_start

    add     column, cells_size
.next_column:
    mov     index, [self + worker.rows]
.next_row:
    mov     text, [column + CELL_STARTS + (index - 1) * 8]
    mov     size.d, [column + CELL_SIZES + (index - 1) * 4]
    mov     joined.d, [self + KEY_SIZES + (index - 1) * 4]
    mov     target, [self + KEY_STARTS + (index - 1) * 8]
    add     target, joined
    lea     eax, [joined + JOINT_SIZE + size]
    mov     [self + KEY_SIZES + (index - 1) * 4], eax
    mov     word [target], 0
    copy_field target + JOINT_SIZE
    dec     index
    jnz     .next_row
    add     column, cells_size
    cmp     column, limit
    jb      .next_column

    pxor    xmm0, xmm0
    pcmpeqb xmm0, least
    pmovmskb eax, xmm0
    test    eax, eax
    jnz     .by_bytes
    restore
    ret

.by_bytes:
    mov     rdi, self
    restore
    jmp     keys_copy_bytes
endproc

; keys_copy_bytes: join the key columns, whatever they hold.
;   in:    rdi = worker*
;   fails: with a message, without memory
proc keys_copy_bytes
    alias   column, r8
    alias   text,   rsi
    alias   target, rdi
    alias   start,  rdx
    save    self=rdi, index, first, limit

    cells_of first, [the_plan + plan.first_key]
    cells_of limit, [the_plan + plan.first_text]
    xor     index.d, index.d
.next_row:
    xor     esi, esi
    mov     column, first
.next_size:
    mov     eax, [column + CELL_SIZES + index * 4]
    lea     rsi, [rsi + rax * 2 + JOINT_SIZE]   ; a NUL takes two bytes
    add     column, cells_size
    cmp     column, limit
    jb      .next_size
    invoke  arena_take, &[self + worker.scratch], rsi
    mov     start, rax
    mov     target, rax

    mov     column, first
.next_column:
    mov     text, [column + CELL_STARTS + index * 8]
    mov     ecx, [column + CELL_SIZES + index * 4]
    jrcxz   .copied
.next_byte:
    mov     al, [text]
    inc     text
    mov     [target], al
    mov     byte [target + 1], ESCAPED_NUL
    cmp     al, 1
    adc     target, 1
    dec     ecx
    jnz     .next_byte
.copied:
    mov     word [target], 0
    add     target, JOINT_SIZE
    add     column, cells_size
    cmp     column, limit
    jb      .next_column

    mov     [self + KEY_STARTS + index * 8], start
    lea     rax, [target - JOINT_SIZE]
    sub     rax, start
    mov     [self + KEY_SIZES + index * 4], eax
    inc     index
    cmp     index, [self + worker.rows]
    jb      .next_row
    restore
    ret
endproc
