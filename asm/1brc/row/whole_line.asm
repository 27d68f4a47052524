; The column 0, which no format need know. Its pick is bound to the first column, and whatever
; the format makes of that is replaced by the row's text: here for a row that is split the general
; way, and in steps/whole_line.asm for a block.

%include "include/macros.inc"
%include "1brc/row/layout.inc"
%include "1brc/row/row.inc"

; whole_line_bind: make a pick the whole line.
;   in:    rdi = layout*, rsi = the pick
proc whole_line_bind
    mov     qword [rdi + layout.positions + rsi * 8], 0
    cmp     byte [rdi + layout.is_one_text], 0
    jne     .done
    inc     rsi
    mov     [rdi + layout.line_pick], rsi
    lea     rax, [whole_line_split]
    xchg    rax, [rdi + format.split]
    mov     [rdi + layout.own_split], rax
.done:
    ret
endproc

; whole_line_split: split a row as its format does, and then fill that pick.
;   in:    as format.split
proc whole_line_split
    save    found=rdx, layout=rcx
    call    [layout + layout.own_split]
    mov     edx, eax
    invoke  row_pass_marks, [found + row.start], [found + row.end]
    imul    ecx, [layout + layout.line_pick], field_size
    lea     rcx, [found + row.picks + rcx - field_size]
    mov     [rcx + field.start], rdi
    mov     [rcx + field.end], rsi
    mov     qword [rcx + field.flags], 0
    mov     eax, edx
    restore
    ret
endproc
