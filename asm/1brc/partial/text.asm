; The texts in a partial's lines: keys, titles and the like, with their escapes undone.

%include "include/macros.inc"
%include "1brc/partial/read.inc"

; So that a key's size fits its entry. A key of 1 GiB, the most that the format
; promises, is stored in less than twice that.
LONGEST_TEXT equ 2 * GIB - 1

variable the_text, list_size

; text_read_key: read the columns of a key, each after a tab, and join them as
; entry.inc says.
;   in:    rdi = text; rsi = the number of columns
;   out:   rdi = the byte after them; the_text is the key
proc text_read_key
    save    columns=rsi, left=rsi

    mov     qword [the_text + list.used], 0
    cmp     qword [the_text + list.capacity], 0
    jne     .has_room
    call    text_grow
.has_room:
    test    left, left
    jz      .done
.next_column:
    invoke  text_read_field, rdi, &[columns - 1]
    dec     left
    jz      .done
    mov     rax, [the_text + list.bytes]
    add     rax, [the_text + list.used]
    mov     word [rax], 0
    add     qword [the_text + list.used], 2
    jmp     .next_column
.done:
    restore
    ret
endproc

; text_read_field: append a field to the_text, and leave LIST_PADDING - 2 bytes free after it.
;   in:    rdi = the tab before it; rsi = 0 if a NUL stays as it is, and is not stored as 0, 1
;   out:   rdi = the byte after it
proc text_read_field
    alias   cursor,    rdi
    alias   marks_nul, rsi
    alias   target,    r8
    alias   limit,     r9

    cmp     byte [cursor], TAB
    jne     lines_damaged
    inc     cursor
.resume:
    mov     target, [the_text + list.bytes]
    mov     limit, [the_text + list.capacity]
    lea     limit, [target + limit - LIST_PADDING]
    add     target, [the_text + list.used]
.next_byte:
    cmp     target, limit
    ja      .stop
    movzx   eax, byte [cursor]
    cmp     eax, ' '
    jb      .stop
    inc     cursor
    cmp     eax, FIELD_ESCAPE
    je      .escape
.keep:
    mov     [target], al
    inc     target
    jmp     .next_byte
.stop:
    mov     rax, target
    sub     rax, [the_text + list.bytes]
    mov     [the_text + list.used], rax
    cmp     rax, LONGEST_TEXT
    ja      lines_damaged
    cmp     target, limit
    ja      .full
    ret

.full:
    call    text_grow
    jmp     .resume

.escape:
    cmp     byte [cursor], 'x'
    jne     lines_damaged
    xor     eax, eax
    mov     ecx, 2
.next_digit:
    inc     cursor
    movzx   edx, byte [cursor]
    sub     edx, '0'
    cmp     edx, 9
    jbe     .has_digit
    sub     edx, 'a' - '0'
    cmp     edx, 'f' - 'a'
    ja      lines_damaged
    add     edx, 0xa
.has_digit:
    shl     eax, 4
    or      eax, edx
    loop    .next_digit
    inc     cursor
    test    eax, eax
    jnz     .keep
    test    marks_nul, marks_nul
    jz      .keep
    mov     [target], al
    inc     target
    inc     eax
    jmp     .keep
endproc

; text_grow: give the_text its padding again.
;   in:    nothing
;   out:   rdi and rsi are kept
;   fails: with a message and exit status 1
proc text_grow
    save    rdi, rsi
    invoke  list_extend, &[the_text], 0
    restore
    ret
endproc
