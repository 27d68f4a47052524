; Keys. Most are used where they lie in the input. One with doubled quotes or
; several columns is rewritten into a buffer, as table.inc lays it out.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/memory.inc"
%include "1brc/parse/layout.inc"
%include "1brc/parse/key.inc"
%include "1brc/parse/split.inc"
%include "1brc/table/table.inc"

VECTOR      equ 16
JOINT_SIZE  equ 2
ESCAPED_NUL equ 1

section .rodata
align VECTOR, db 0
all_quotes: times VECTOR db QUOTE

; key_of_row: give the key that a row's slots hold.
;   in:  rdi = key_buffer*, rsi = row*
;   out: rax = key, padded for table_find; rdx = its size
proc key_of_row
    add     rsi, row.slots + SLOT_KEYS * field_size
    jmp     key_of_fields
endproc

; key_of_fields: give the key that some fields make up.
;   in:  rdi = key_buffer*, rsi = a field for each key column
;   out: rax = key, padded for table_find; rdx = its size
proc key_of_fields
    mov     rdx, [the_plan + plan.key_count]
    cmp     rdx, 1
    jne     key_build
    test    byte [rsi + field.remarks], FIELD_REWRITE
    jnz     key_build
    mov     rax, [rsi + field.start]
    mov     rdx, [rsi + field.end]
    sub     rdx, rax
    ret
endproc

; key_build: join fields into a key, undoing doubled quotes.
;   in:    rdi = key_buffer*, rsi = fields, rdx = their count
;   out:   rax = key, padded for table_find; rdx = its size
;   reads: a vector past each field
proc key_build
    alias   buffer, rbx
    alias   part,   rbp
    alias   count,  r12
    alias   cursor, rsi
    alias   target, rdi
    alias   limit,  r8
    alias   left,   r9
    save    buffer, part, count

    mov     buffer, rdi
    mov     part, rsi
    mov     count, rdx
    ; At worst every byte is a NUL, and takes two.
    mov     eax, TABLE_KEY_PADDING + REWRITE_PADDING
    imul    rdx, field_size
.measure:
    sub     rdx, field_size
    jb      .measured
    mov     rcx, [part + rdx + field.end]
    sub     rcx, [part + rdx + field.start]
    lea     rax, [rax + rcx * 2 + JOINT_SIZE]
    jmp     .measure
.measured:
    add     rax, rax
    cmp     rax, [buffer + key_buffer.capacity]
    ja      .grow
.have_room:
    mov     target, [buffer + key_buffer.bytes]
    mov     left, count
    test    left, left
    jz      .done
    pxor    xmm2, xmm2

.next_field:
    test    byte [part + field.remarks], FIELD_REWRITE
    jnz     .rewrite
    mov     cursor, [part + field.start]
    mov     limit, [part + field.end]
    ; Copy a vector, and keep it up to the first byte that may need rewriting.
.next_vector:
    movdqu  xmm0, [cursor]
    movdqu  [target], xmm0
    movdqa  xmm1, xmm0
    pcmpeqb xmm0, xmm2
    pcmpeqb xmm1, [all_quotes]
    por     xmm0, xmm1
    pmovmskb eax, xmm0
    bts     eax, VECTOR
    bsf     eax, eax
    mov     rcx, limit
    sub     rcx, cursor
    cmp     rax, rcx
    jb      .more
.copied:
    add     target, rcx
    add     part, field_size
    dec     left
    jz      .done
    mov     word [target], 0
    add     target, JOINT_SIZE
    jmp     .next_field
.done:
    mov     rax, [buffer + key_buffer.bytes]
    mov     rdx, target
    sub     rdx, rax
    restore
    ret

.rewrite:
    ; The second half of the buffer takes the real text, which is then copied like any other.
    push    target
    push    left
    mov     rsi, [buffer + key_buffer.capacity]
    shr     rsi, 1
    add     rsi, [buffer + key_buffer.bytes]
    push    rsi
    mov     rdi, part
    call    split_rewrite
    pop     cursor
    pop     left
    pop     target
    lea     limit, [cursor + rax]
    pxor    xmm2, xmm2
    jmp     .next_vector
.more:
    add     cursor, rax
    add     target, rax
    cmp     eax, VECTOR
    je      .next_vector
    inc     cursor
    inc     target
    cmp     byte [cursor - 1], QUOTE
    je      .next_vector
    cmp     count, 1
    je      .next_vector
    mov     byte [target], ESCAPED_NUL
    inc     target
    jmp     .next_vector

.grow:
    mov     rdi, [buffer + key_buffer.bytes]
    mov     rsi, [buffer + key_buffer.capacity]
    lea     rax, [rax * 2 + PAGE_SIZE]
    and     rax, -PAGE_SIZE
    mov     [buffer + key_buffer.capacity], rax
    call    memory_release
    mov     rdi, [buffer + key_buffer.capacity]
    call    memory_take
    mov     [buffer + key_buffer.bytes], rax
    jmp     .have_room
endproc
