; A header that comes again, as after `cat *.csv`. The fillers find such a row by its first
; bytes, which the layout watches, so only one that starts so counts as the header. If its titles
; are in another order, the rows below it would be misread, so it ends the run.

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
    cmp     qword [layout + layout.sep], 0
    je      .titles
    invoke  row_match_sep, [found + row.start], [found + row.end]
    test    eax, eax
    jnz     .sep_line
.titles:
    cmp     byte [layout + layout.repeat], REPEAT_SEP
    je      .sound
    ; A lone word in another letter case may well be a value.
    lea     r8, [name_matches]
    lea     rax, [repeat_is_same]
    cmp     qword [layout + layout.width], 1
    cmove   r8, rax
    invoke  repeat_compare, found, [layout + layout.header_start], [layout + layout.header_end], \
            layout, r8
    test    eax, eax
    jz      .other_texts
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

.other_texts:
    invoke  repeat_has_titles, [found + row.start], [found + row.end], layout
    imul    eax, PROBLEM_OTHER_FIELDS
    jmp     .done
.sep_line:
    cmp     rax, [layout + layout.sep]
    mov     eax, PROBLEM_OTHER_FIELDS
    jne     .done
    mov     qword [found + row.width], 0
    jmp     .sound
endproc

; repeat_is_same: tell whether two texts have the same bytes.
;   in:    as name_matches
;   out:   likewise
proc repeat_is_same
    call    text_compare
    sete    al
    movzx   eax, al
    ret
endproc

; repeat_has_texts: tell whether two rows have the same texts, empty ones at their ends aside.
;   in:    rdi = row*; rsi, rdx = start and end of the other; rcx = layout*
;   out:   eax = 1 or 0
;   reads: SEARCH_PADDING past both
proc repeat_has_texts
    lea     r8, [repeat_is_same]
    jmp     repeat_compare
endproc

; repeat_compare: the same, by some routine for two texts.
;   in:    as repeat_has_texts; r8 = the routine, which is like name_matches
proc repeat_compare
    save    one, one_end, other=rsi, other_end=rdx, layout=rcx, matches=r8
    frame   2 * field_size

    mov     one, [rdi + row.start]
    mov     one_end, [rdi + row.end]
.next_field:
    invoke  split_loose_field, one, one_end, rsp, layout
    lea     one, [rax + 1]
    cmp     rax, one_end
    cmove   one, rax
    invoke  split_loose_field, other, other_end, &[rsp + field_size], layout
    lea     other, [rax + 1]
    cmp     rax, other_end
    cmove   other, rax

    pass    [rsp + field.start], [rsp + field.end], [rsp + field_size + field.start], \
            [rsp + field_size + field.end]
    sub     rsi, rdi
    sub     rcx, rdx
    call    matches
    test    eax, eax
    jz      .done
    cmp     one, one_end
    jne     .next_field
    cmp     other, other_end
    jne     .next_field
.done:
    restore
    ret
endproc

; repeat_has_titles: tell whether a row has the header's titles and no other text, in any order.
;   in:    rdi, rsi = start and end of the row; rdx = layout*
;   out:   eax = 1 or 0
;   reads: SEARCH_PADDING past the row
proc repeat_has_titles
    save    start=rdi, limit=rsi, layout=rdx
    xor     eax, eax
    cmp     byte [layout + layout.repeat], REPEAT_DROPPED
    jne     .done
    cmp     qword [layout + layout.width], 1
    je      .done
    invoke  repeat_is_among, start, limit, [layout + layout.header_start], \
            [layout + layout.header_end], layout
    test    eax, eax
    jz      .done
    invoke  repeat_is_among, [layout + layout.header_start], [layout + layout.header_end], start, \
            limit, layout
.done:
    restore
    ret
endproc

; repeat_is_among: tell whether each text of one row is in another, in any letter case.
;   in:    rdi, rsi = start and end of the one; rdx, rcx = of the other; r8 = layout*
;   out:   eax = 1 or 0
proc repeat_is_among
    save    one=rdi, one_end=rsi, other_start=rdx, other_end=rcx, layout=r8, other
    frame   2 * field_size
.next_text:
    mov     eax, 1
    cmp     one, one_end
    jae     .done
    invoke  split_loose_field, one, one_end, rsp, layout
    lea     one, [rax + 1]
    mov     rax, [rsp + field.start]
    cmp     rax, [rsp + field.end]
    je      .next_text
    mov     other, other_start
.next_other:
    xor     eax, eax
    cmp     other, other_end
    jae     .done
    invoke  split_loose_field, other, other_end, &[rsp + field_size], layout
    lea     other, [rax + 1]
    pass    [rsp + field.start], [rsp + field.end], [rsp + field_size + field.start], \
            [rsp + field_size + field.end]
    sub     rsi, rdi
    sub     rcx, rdx
    call    name_matches
    test    eax, eax
    jz      .next_other
    jmp     .next_text
.done:
    restore
    ret
endproc

; repeat_is_shuffled: tell whether a line is the header with its titles in another order. Its
; length must be the header's, which rules out nearly all lines at once.
;   in:    as format.is_shuffled
proc repeat_is_shuffled
    save    layout=rdx, limit
    call    search_line_end
    mov     limit, rax
    sub     rax, rdi
    add     rax, [layout + layout.header_start]
    sub     rax, [layout + layout.header_end]
    mov     eax, 0
    jnz     .done
    invoke  repeat_has_titles, rdi, limit, layout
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
