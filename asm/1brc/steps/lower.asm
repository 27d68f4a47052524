; COL:lower is a text in small letters, by the rules for the names of columns. No letter changes
; its size by that, and bytes outside UTF-8 stay as they are.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/plan/name.inc"
%include "1brc/steps/block.inc"

VECTOR equ 16

define_step lower, TYPE_TEXT, lower_read

section .rodata
align VECTOR, db 0
; The first moves Z to the greatest signed byte, and then only capitals are above the second.
z_to_top:     times VECTOR db 0x7f - 'Z'
below_a:      times VECTOR db 0x7f - ('Z' - 'A') - 1
case_bits:    times VECTOR db LOWER_CASE_BIT

; lower_read: tell whether a suffix is this one. It has no arguments.
;   in:    as a suffix
proc lower_read
    sub     rsi, rdi
    invoke  text_compare, rdi, rsi, "lower", 5
    sete    al
    movzx   eax, al
    ret
endproc

; lower_run: give each row its text in small letters.
;   in:    as a step
;   fails: with a message, without memory
;   reads: a vector past each text
proc lower_run
    alias   text, rsi
    alias   size, rdx
    alias   any,  xmm2                  ; all bytes of the text, ORed
    save    self=rdi, input, output, index, target
    cells_of input, [rsi + step.input]
    cells_of output, [rsi + step.output]
    invoke  cells_bytes, &[input + CELL_SIZES], [self + worker.rows]
    invoke  arena_take, &[self + worker.scratch], &[rax + VECTOR]
    mov     target, rax
    mov     index, [self + worker.rows]
.next_row:
    dec     index
    js      .done
    text_of text, size, input, index
    mov     [output + CELL_STARTS + index * 8], target
    mov     [output + CELL_SIZES + index * 4], size.d
    pxor    any, any
    xor     ecx, ecx
.next_vector:
    movdqu  xmm0, [text + rcx]
    por     any, xmm0
    movdqa  xmm1, [z_to_top]
    paddb   xmm1, xmm0
    pcmpgtb xmm1, [below_a]
    pand    xmm1, [case_bits]
    por     xmm0, xmm1
    movdqu  [target + rcx], xmm0
    add     rcx, VECTOR
    cmp     rcx, size
    jb      .next_vector
    mov     rdi, target
    add     target, size
    pmovmskb eax, any
    test    eax, eax
    jz      .next_row
    invoke  lower_beyond_ascii, rdi, target
    jmp     .next_row
.done:
    restore
    ret
endproc

; lower_beyond_ascii: change the capitals of two bytes, in place.
;   in:    rdi, rsi = the start and the end of a text
proc lower_beyond_ascii
    save    cursor=rdi, limit=rsi
    dec     cursor
.next_byte:
    inc     cursor
    cmp     cursor, limit
    jae     .done
    cmp     byte [cursor], 0b1100_0000
    jb      .next_byte
    mov     rsi, limit
    sub     rsi, cursor
    invoke  name_fold, cursor, rsi, 0
    cmp     edx, 2
    jne     .next_byte
    mov     ecx, eax
    shr     eax, 6
    and     ecx, 0b0011_1111
    mov     ah, cl
    or      eax, 0b1000_0000_1100_0000
    mov     [cursor], ax
    jmp     .next_byte
.done:
    restore
    ret
endproc
