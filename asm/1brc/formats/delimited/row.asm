; Cutting a delimited row into fields: where it ends, how many fields it has, and
; which of them go into picks.
;
; Under -t space, what follows the last column in use may be the free text of a log,
; whose quotes follow no rule. A quote that causes trouble there is text.

%include "include/macros.inc"
%include "simd/search.inc"
%include "1brc/formats/delimited/doubt.inc"
%include "1brc/formats/delimited/delimited.inc"

; split_fields: find a row's end, count its fields and fill the picks that count from its start.
;   in:    rdi = start, below rsi = limit; rdx = row*, rcx = layout*, r8 = the position
;          from which on the row is free text
;   out:   eax = the flags of all its fields. row.line_ends lacks those within quotes
;   reads: SEARCH_PADDING past the limit
proc split_fields
    alias   limit,  rsi
    alias   wanted, rbp                 ; the next binding
    save    found=rdx, wanted, fields, width, flags, layout=rcx
    frame   field_size + 8

    mov     [rsp + field_size], r8
    call    row_pass_marks
    mov     [found + row.start], rdi
    lea     wanted, [layout + layout.bindings]
    xor     fields.d, fields.d
    xor     width.d, width.d
    xor     flags.d, flags.d
    invoke  row_is_comment, rdi, rsi, layout
    test    eax, eax
    jnz     .comment

.next_field:
    invoke  split_field, rdi, rsi, rsp, layout
    test    byte [rsp + field.flags], FIELD_TROUBLE
    jnz     .trouble
.have_field:
    mov     r8, [rsp + field.start]
    mov     r9, [rsp + field.end]
    mov     r10, [rsp + field.flags]
    or      flags, r10
.next_pick:
    cmp     fields.d, [wanted + binding.position]
    jne     .picked
    imul    ecx, [wanted + binding.pick], field_size
    mov     [found + row.picks + rcx + field.start], r8
    mov     [found + row.picks + rcx + field.end], r9
    mov     [found + row.picks + rcx + field.flags], r10
    add     wanted, binding_size
    jmp     .next_pick
.picked:
    inc     fields
    cmp     r8, r9
    cmovne  width, fields
    cmp     rax, limit
    je      .ended
    lea     rdi, [rax + 1]
    cmp     byte [rax], LF
    je      .ended
    cmp     byte [rax], CR
    jne     .next_field

.ended:
    cmp     dword [wanted + binding.position], BINDINGS_END
    jne     .absent_column
    cmp     fields, 1
    je      .one_field
.measured:
    mov     [found + row.fields], fields
    mov     [found + row.width], width
    invoke  row_end, rax, rsi, found
    mov     eax, flags.d
    restore
    ret

.comment:
    call    search_line_end
    jmp     .ended
    ; In a file of one column, only quotes can tell an empty field from a blank line.
.one_field:
    cmp     qword [layout + layout.delimiter], DELIMITER_NONE
    sete    cl
    cmp     qword [layout + layout.fields], 1
    sete    ch
    test    cx, cx
    jz      .measured
    cmp     r9, rax
    je      .measured
    cmp     byte [r9], QUOTE
    cmove   width, fields
    jmp     .measured
.absent_column:
    imul    ecx, [wanted + binding.pick], field_size
    mov     [found + row.picks + rcx + field.start], rax
    mov     [found + row.picks + rcx + field.end], rax
    mov     qword [found + row.picks + rcx + field.flags], 0
    add     wanted, binding_size
    jmp     .ended
.trouble:
    cmp     fields, [rsp + field_size]
    jb      .have_field
    invoke  split_free_text, rax, rsi, rsp, layout
    jmp     .have_field
endproc

; split_free_text: split a troubled field of free text again, with its quote as text,
; unless it is a quoted field that goes on in the next line.
;   in:    rdi = what split_field gave, rsi = limit, rdx = its field*, rcx = layout*
;   out:   as split_field
;   reads: SEARCH_PADDING past the limit
proc split_free_text
    save    after=rdi, limit=rsi, found=rdx, layout=rcx, stray

    xor     stray.d, stray.d
    test    byte [found + field.flags], FIELD_LINE_BREAK | FIELD_OPEN
    jz      .text
    invoke  search_line_end, [found + field.start], rsi
    invoke  doubt_ends_line, rax, rsi, layout
    mov     rsi, limit
    test    eax, eax
    mov     rax, after
    jz      .done
    mov     stray.d, FIELD_STRAY
.text:
    mov     rdi, [found + field.start]
    dec     rdi
    invoke  split_bare_field, rdi, rsi, found, layout
    mov     [found + field.flags], stray
.done:
    restore
    ret
endproc

; split_pick_from_end: fill the picks that count from the end of a row, which is not blank.
;   in:    rdi = row*, rsi = layout*
;   reads: SEARCH_PADDING past the row
proc split_pick_from_end
    alias   index, r12                  ; of the binding
    alias   ahead, r15                  ; the fields before the wanted one
    save    found=rdi, layout=rsi, index, count, target, ahead

    mov     rsi, [found + row.end]
    ; Under -t space, blanks at the end of a row begin no field that a user would count.
    mov     count, [found + row.fields]
    movzx   eax, byte [rsi - 1]
    movzx   eax, byte [layout + layout.classes + rax]
    not     eax
    test    al, CLASS_BLANK | CLASS_DELIMITER
    jnz     .counted
    cmp     count, [found + row.width]
    je      .counted
    dec     count
.counted:
    mov     index, [layout + layout.pick_count]
.next_pick:
    movsxd  ahead, dword [layout + layout.bindings + index * binding_size + binding.position]
    test    ahead, ahead
    jns     .done
    imul    eax, [layout + layout.bindings + index * binding_size + binding.pick], field_size
    lea     target, [found + row.picks + rax]
    dec     index
    mov     rdi, [found + row.start]
    add     ahead, count
    cmovs   rdi, rsi                    ; an empty field stands in for an absent one
.next_field:
    invoke  split_field, rdi, rsi, target, layout
    lea     rdi, [rax + 1]
    dec     ahead
    jns     .next_field
    jmp     .next_pick
.done:
    restore
    ret
endproc
