; The keys of a block's rows. A key of one column is used where it lies. The
; columns of any other are copied side by side, as aggregate/entry.inc says.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "simd/count.inc"
%include "1brc/fields/block.inc"

VECTOR      equ 16
JOINT_SIZE  equ 2
ESCAPED_NUL equ 1

section .rodata
align 4, db 0
count_kernels: offsets count_bytes_sse2, count_bytes_avx2, count_bytes_avx512

; keys_join: list the keys of a block's rows in worker.keys.
;   in:    rdi = worker*, with rows
;   fails: with a message, without memory
proc keys_join
    alias   self,   rbx
    alias   column, rbp
    alias   joints, r12
    alias   size,   r13
    alias   joined, r14
    save    self, column, joints, size, joined

    mov     self, rdi
    mov     rax, [self + worker.rows]
    mov     [self + worker.keys + key_batch.count], rax
    cells_of column, [the_plan + plan.first_key]
    lea     rax, [self + worker.keys + key_list.starts]
    lea     rdx, [self + worker.keys + key_list.sizes]
    cmp     qword [the_plan + plan.key_count], 1
    ja      .several
    lea     rax, [self + worker.row_starts]     ; any address will do for sizes that stay 0
    jb      .listed
    lea     rax, [column + CELL_STARTS]
    lea     rdx, [column + CELL_SIZES]
.listed:
    mov     [self + worker.keys + key_batch.starts], rax
    mov     [self + worker.keys + key_batch.sizes], rdx
.done:
    restore
    ret

.several:
    mov     [self + worker.keys + key_batch.starts], rax
    mov     [self + worker.keys + key_batch.sizes], rdx
    mov     joined, [the_plan + plan.key_count]
    imul    joints, joined, JOINT_SIZE
    imul    joints, [self + worker.rows]
    mov     size, joints
.next_column:
    lea     rdi, [column + CELL_SIZES]
    mov     rsi, [self + worker.rows]
    call    cells_bytes
    add     size, rax
    add     column, cells_size
    dec     joined
    jnz     .next_column

    ; NULs within a column are rare, and show as more zeros than the joints have.
    lea     rdi, [self + worker.scratch]
    lea     rsi, [size + VECTOR]
    call    arena_take
    mov     joined, rax
    mov     rdi, self
    mov     rsi, joined
    call    keys_copy
    call    cpu_tier
    offset_at rax, count_kernels, rax
    mov     rdi, joined
    lea     rsi, [joined + size]
    xor     edx, edx
    call    rax
    sub     rax, joints
    jz      .done

    lea     rdi, [self + worker.scratch]
    lea     rsi, [size + rax]
    call    arena_take
    mov     rdi, self
    mov     rsi, rax
    restore
    jmp     keys_copy_escaped
endproc

; copy_keys STEP: the body of a routine that copies each key's columns, each followed
; by a joint. STEP copies `size` bytes from `text` to `target`, and advances that.
%macro copy_keys 1
    alias   self,   rdi
    alias   target, rsi
    alias   index,  rdx
    alias   column, r8
    alias   first,  r9
    alias   limit,  r10
    alias   text,   r11
    alias   size,   rcx
    alias   start,  rbx
    save    start

    cells_of first, [the_plan + plan.first_key]
    cells_of limit, [the_plan + plan.first_text]
    xor     index.d, index.d
.next_row:
    mov     start, target
    mov     column, first
.next_column:
    mov     text, [column + CELL_STARTS + index * 8]
    mov     size.d, [column + CELL_SIZES + index * 4]
    %1
    mov     word [target], 0
    add     target, JOINT_SIZE
    add     column, cells_size
    cmp     column, limit
    jb      .next_column
    mov     [self + worker.keys + key_list.starts + index * 8], start
    lea     rax, [target - JOINT_SIZE]
    sub     rax, start
    mov     [self + worker.keys + key_list.sizes + index * 4], eax
    inc     index
    cmp     index, [self + worker.rows]
    jb      .next_row
    restore
    ret
%endmacro

%macro copy_plainly 0
    xor     eax, eax
%%next_vector:
    movdqu  xmm0, [text + rax]
    movdqu  [target + rax], xmm0
    add     eax, VECTOR
    cmp     eax, size.d
    jb      %%next_vector
    add     target, size
%endmacro

%macro copy_escaping 0
    jrcxz   %%copied
%%next_byte:
    mov     al, [text]
    inc     text
    mov     [target], al
    mov     byte [target + 1], ESCAPED_NUL
    cmp     al, 1
    adc     target, 1
    loop    %%next_byte
%%copied:
%endmacro

; keys_copy: join the keys, on the guess that no column holds a NUL.
;   in:    rdi = worker*; rsi = room for them, and a vector more
;   reads: a vector past each field
proc keys_copy
    copy_keys copy_plainly
endproc

; keys_copy_escaped: join the keys, whatever they hold.
;   in:  rdi = worker*; rsi = room for them
proc keys_copy_escaped
    copy_keys copy_escaping
endproc
