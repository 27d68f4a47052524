; Writing the columns of a stored key, and finding them again.

%include "include/macros.inc"
%include "1brc/plan/plan.inc"
%include "1brc/table/key.inc"

section .rodata
align 16, db 0
zero_bytes: times 16 db 0

; key_append: store a text as a column of a key, or as a piece of one.
;   in:    rdi = room for twice its size and one byte; rsi = the text; rdx = its size
;   out:   rax = the end of what was stored
;   keeps: r8 to r11
proc key_append
    alias   target,  rax
    alias   text,    rsi
    alias   left,    rdx
    alias   escapes, rdi                ; 1 if a NUL takes two bytes

    mov     target, rdi
    cmp     qword [the_plan + plan.key_count], 1
    seta    escapes.b
    jmp     .count_down
.next_byte:
    movzx   ecx, byte [text]
    inc     text
    mov     [target], cl
    mov     byte [target + 1], AFTER_NUL
    cmp     cl, escapes.b
    adc     target, 1
.count_down:
    dec     left
    jns     .next_byte
    ret
endproc

; key_column_end: find the end of one column of a stored key.
;   in:    rdi = the column's start; rsi = the key's end
;   out:   rax = the column's end
;   keeps: all general registers but rcx
;   reads: 17 bytes beyond the key
proc key_column_end
    cmp     qword [the_plan + plan.key_count], 1
    jbe     .last_column

    ; A byte ORed with the next one is zero only at a joint.
    ;   key          a  0  1  b  0  0  c
    ;   next byte    0  1  b  0  0  c
    ;   zero         .  .  .  .  x  .
    mov     rax, rdi
.next_vector:
    movdqu  xmm0, [rax]
    movdqu  xmm1, [rax + 1]
    por     xmm0, xmm1
    pcmpeqb xmm0, [zero_bytes]
    pmovmskb ecx, xmm0
    test    ecx, ecx
    jz      .no_joint
    bsf     ecx, ecx
    add     rax, rcx
    cmp     rax, rsi
    cmova   rax, rsi
    ret

.no_joint:
    add     rax, 16
    cmp     rax, rsi
    jb      .next_vector
.last_column:
    mov     rax, rsi
    ret
endproc
