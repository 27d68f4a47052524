; A header that comes again, as after `cat *.csv`. The fillers find such a row by its first
; bytes, which the layout watches, so only one that starts so counts as the header.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/plan/name.inc"
%include "1brc/formats/delimited/delimited.inc"

KEYWORD_SIZE equ 7      ; #Fields, or #CHROM and its tab

; repeat_judge: drop or refuse a row if it is the header again.
;   in:    rdi = row*, rsi = layout*
;   out:   eax = a PROBLEM or 0
;   reads: SEARCH_PADDING past the row
proc repeat_judge
    save    found=rdi, layout=rsi
    cmp     qword [found + row.width], 0
    je      .sound
    invoke  layout_is_watched, layout, [found + row.start]
    jne     .sound
    invoke  repeat_has_texts, found, [layout + layout.header_start], [layout + layout.header_end], \
            layout
    test    eax, eax
    jz      .done
    mov     eax, PROBLEM_HEADER_AGAIN
    cmp     byte [layout + layout.repeat], REPEAT_REFUSED
    je      .done
    mov     qword [found + row.width], 0
    mov     qword [found + row.flags], ROW_REPEAT
.sound:
    xor     eax, eax
.done:
    restore
    ret
endproc

; repeat_has_texts: tell whether two rows have the same texts, empty ones at their ends aside.
;   in:    rdi = row*; rsi, rdx = start and end of the other; rcx = layout*
;   out:   eax = 1 or 0
;   reads: SEARCH_PADDING past both
proc repeat_has_texts
    save    one, one_end, other=rsi, other_end=rdx, layout=rcx
    frame   2 * field_size

    mov     one, [rdi + row.start]
    mov     one_end, [rdi + row.end]
.next_field:
    invoke  split_field, one, one_end, rsp, layout
    lea     one, [rax + 1]
    cmp     rax, one_end
    cmove   one, rax
    invoke  split_field, other, other_end, &[rsp + field_size], layout
    lea     other, [rax + 1]
    cmp     rax, other_end
    cmove   other, rax

    pass    [rsp + field.start], [rsp + field.end], [rsp + field_size + field.start], \
            [rsp + field_size + field.end]
    sub     rsi, rdi
    sub     rcx, rdx
    call    text_compare
    mov     eax, 0
    jne     .done
    cmp     one, one_end
    jne     .next_field
    cmp     other, other_end
    jne     .next_field
    inc     eax
.done:
    restore
    ret
endproc

; repeat_judge_comment: refuse a line that names other columns, by the header's own keyword.
;   in:    rdi = row* of width 0, rsi = layout*
;   out:   eax = a PROBLEM or 0
;   reads: 8 bytes past the row
proc repeat_judge_comment
    save    layout=rsi, text, size
    cmp     byte [layout + layout.marker], MARKER_CHROM
    jb      .sound
    mov     rsi, [rdi + row.end]
    mov     rdi, [rdi + row.start]
    sub     rsi, rdi
    cmp     rsi, KEYWORD_SIZE
    jb      .sound
    mov     rax, [layout + layout.header_start]
    mov     rax, [rax]
    xor     rax, [rdi]
    shl     rax, 64 - 8 * KEYWORD_SIZE
    jnz     .sound

    call    name_trim
    mov     text, rax
    mov     size, rdx
    pass    [layout + layout.header_start], [layout + layout.header_end]
    sub     rsi, rdi
    call    name_trim
    invoke  text_compare, text, size, rax, rdx
    mov     eax, PROBLEM_OTHER_FIELDS
    jne     .done
.sound:
    xor     eax, eax
.done:
    restore
    ret
endproc
