; Parts of columns, COL:FROM-TO. A character is a UTF-8 sequence, or a byte that
; belongs to none.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "runtime/number.inc"
%include "1brc/steps/block.inc"

VECTOR equ 16

define_step part, TYPE_TEXT, part_read

; part_read: read FROM-TO. The bounds count from 1, and one of them may be left out.
;   in:    as a suffix; the arguments are the first character from 0, and the end or -1
proc part_read
    save    limit=rsi, arguments=rdx, from
    xor     from.d, from.d
    lea     rax, [rdi + 1]
    cmp     rax, limit
    jae     .other
    mov     rdx, rdi
    cmp     byte [rdx], '-'
    je      .at_dash
    call    number_read
    test    rdx, rdx
    jz      .other
    test    rax, rax
    jle     .other
    lea     from, [rax - 1]
    cmp     byte [rdx], '-'
    jne     .other
.at_dash:
    lea     rdi, [rdx + 1]
    mov     rax, -1
    cmp     rdi, limit
    je      .store
    call    number_read
    cmp     rdx, limit
    jne     .other
    cmp     rax, from
    jle     .other
.store:
    mov     [arguments], from
    mov     [arguments + 8], rax
    mov     eax, 1
    restore
    ret

.other:
    xor     eax, eax
    restore
    ret
endproc

; part_run: give each row the part of its text.
;   in:    as a step
;   reads: a vector past each text
proc part_run
    alias   self,  rdi
    alias   input, r8
    save    output, index, from, to, text, size
    cells_of input, [rsi + step.input]
    cells_of output, [rsi + step.output]
    mov     from, [rsi + step.arguments]
    mov     to, [rsi + step.arguments + 8]
    mov     index, [self + worker.rows]
    dec     index
.next_row:
    mov     text, [input + CELL_STARTS + index * 8]
    mov     size.d, [input + CELL_SIZES + index * 4]
    mov     rdx, size
    cmp     rdx, to
    cmova   rdx, to

    ; Where the bytes up to the part's end are ASCII, each is a character.
    xor     ecx, ecx
.next_vector:
    movdqu  xmm0, [text + rcx]
    pmovmskb eax, xmm0
    or      eax, 1 << VECTOR
    tzcnt   eax, eax
    add     rcx, rax
    cmp     rcx, rdx
    jb      .more
    mov     rax, from
    cmp     rax, rdx
    cmova   rax, rdx
.found:
    sub     rdx, rax
    add     rax, text
    mov     [output + CELL_STARTS + index * 8], rax
    mov     [output + CELL_SIZES + index * 4], edx
    dec     index
    jns     .next_row
    restore
    ret

.more:
    cmp     eax, VECTOR
    je      .next_vector
    push    input
    invoke  part_offset, text, size, to
    mov     size, rax
    invoke  part_offset, text, size, from
    pop     input
    mov     rdx, size
    jmp     .found
endproc

; part_offset: find where a character starts.
;   in:  rdi = text; rsi = its size; rdx = how many characters come before that one
;   out: rax = its offset; the size if the text has no more
proc part_offset
    save    text=rdi, size=rsi, left=rdx, offset

    xor     offset.d, offset.d
.next_character:
    sub     left, 1
    jc      .done
    mov     rsi, size
    sub     rsi, offset
    jz      .done
    invoke  text_decode, &[text + offset], rsi
    cmp     edx, 1
    adc     edx, 0
    add     offset, rdx
    jmp     .next_character
.done:
    mov     rax, offset
    restore
    ret
endproc
