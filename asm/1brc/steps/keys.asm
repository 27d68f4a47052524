; The keys of a block's rows. A key of one column is used where it lies, and a kernel joins
; short ones. The columns of any other are copied side by side, as table/key.inc says.

%include "include/macros.inc"
%include "1brc/table/key.inc"
%include "1brc/steps/block.inc"

VECTOR      equ 16

; While no key can be longer than this, each row gets the same room.
LONGEST_STRIDE equ 2 * KIB

KEY_STARTS equ worker.keys + key_list.texts + text_list.starts
KEY_SIZES  equ worker.keys + key_list.texts + text_list.sizes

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

; keys_join: make the keys of a block's rows the batch of worker.keys, and hash them.
;   in:    rdi = worker*, with rows
;   fails: with a message, without memory
proc keys_join
    save    self=rdi
    frame   MAX_KEY_COLUMNS * 8
    mov     rax, [self + worker.rows]
    mov     [self + worker.keys + key_batch.count], rax
    mov     rdx, [the_plan + plan.key_count]
    cmp     rdx, 1
    jb      .no_key
    ja      .several
    cells_of rsi, [the_plan + plan.keys + term.column]
.hash:
    lea     rdi, [self + worker.keys]
    restore
    jmp     hash_batch

.several:
    mov     rcx, rdx
.next_column:
    dec     rcx
    element rax, keys, term, rcx
    cells_of rax, [rax + term.column]
    mov     [rsp + rcx * 8], rax
    test    rcx, rcx
    jnz     .next_column
    invoke  hash_joined, &[self + worker.keys], rsp
    test    eax, eax
    jnz     .copy
    restore
    ret
.copy:
    invoke  keys_copy, self
    lea     rsi, [self + worker.keys + key_list.texts]
    jmp     .hash

.no_key:
    lea     rdi, [self + worker.row_starts + text_list.sizes]
    mov     rcx, rax
    xor     eax, eax
    rep     stosd
    lea     rsi, [self + worker.row_starts]
    jmp     .hash
endproc

; keys_copy: join the key columns, one column at a time and in whole vectors. That
; is done anew by keys_copy_bytes if those vectors hold a NUL, which is rare.
;   in:    rdi = worker*
;   fails: with a message, without memory
;   reads: a vector past each field
proc keys_copy
    alias   index,  rcx
    alias   text,   rsi
    alias   size,   rdx
    alias   target, rdi
    alias   joined, r8                  ; the bytes before the column in its key
    alias   least,  xmm1                ; of the bytes copied
    save    self=rdi, column, key, limit, stride

    element limit, keys, term, [the_plan + plan.key_count]
    mov     key, limit
    mov     stride.d, VECTOR
.next_size:
    sub     key, term_size
    cells_of column, [key + term.column]
    invoke  keys_longest, &[column + CELL_SIZES], [self + worker.rows]
    lea     stride, [stride + rax + JOINT_SIZE]
    lea     rax, [the_plan + plan.keys]
    cmp     key, rax
    ja      .next_size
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

    add     key, term_size
.next_column:
    cells_of column, [key + term.column]
    mov     index, [self + worker.rows]
.next_row:
    mov     text, [column + CELL_STARTS + (index - 1) * 8]
    mov     size.d, [column + CELL_SIZES + (index - 1) * 4]
    mov     joined.d, [self + KEY_SIZES + (index - 1) * 4]
    mov     target, [self + KEY_STARTS + (index - 1) * 8]
    add     target, joined
    lea     eax, [joined + JOINT_SIZE + size]
    mov     [self + KEY_SIZES + (index - 1) * 4], eax
    mov     word [target], JOINT
    copy_field target + JOINT_SIZE
    dec     index
    jnz     .next_row
    add     key, term_size
    cmp     key, limit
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
    alias   key,    r9                  ; term*
    save    self=rdi, index, limit
    element limit, keys, term, [the_plan + plan.key_count]
    mov     index, [self + worker.rows]
.next_row:
    dec     index
    xor     esi, esi
    lea     key, [the_plan + plan.keys]
.next_size:
    cells_of column, [key + term.column]
    mov     eax, [column + CELL_SIZES + index * 4]
    lea     rsi, [rsi + rax * 2 + JOINT_SIZE]
    add     key, term_size
    cmp     key, limit
    jb      .next_size
    invoke  arena_take, &[self + worker.scratch], rsi
    mov     [self + KEY_STARTS + index * 8], rax

    lea     key, [the_plan + plan.keys]
.next_column:
    cells_of column, [key + term.column]
    invoke  key_append, rax, [column + CELL_STARTS + index * 8], \
            dword [column + CELL_SIZES + index * 4]
    mov     word [rax], JOINT
    add     rax, JOINT_SIZE
    add     key, term_size
    cmp     key, limit
    jb      .next_column
    sub     rax, [self + KEY_STARTS + index * 8]
    sub     eax, JOINT_SIZE
    mov     [self + KEY_SIZES + index * 4], eax
    test    index, index
    jnz     .next_row
    restore
    ret
endproc
