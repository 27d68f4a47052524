; Following a pick's path through an indexed window. Each dot may stand for nesting or be part of
; a name, so a.b.c is looked for as a, and within that as b.c; then as a.b, and then as a.b.c.
; A search that finds nothing costs little, and is not followed further.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/formats/members/fill.inc"

; A larger number is no element's that a window could hold.
MOST_DIGITS equ 5

struc following
    .query:  resb member_query_size
    .name:   resb MEMBERS_NAME      ; a copy, which the kernels may read all of
    .values: resb text_list_size    ; of a part that is not the last
endstruc

; paths_are_plain: tell whether the kernels can look for every pick. They compare bytes that
; need no escape, and no part may be empty.
;   in:    rdi = layout*; esi = 1 for JSON, or 0
;   out:   eax = 1 or 0
proc paths_are_plain
    alias   layout, rdi
    alias   pick,   r8
    alias   text,   r9
    alias   left,   rcx
    alias   after,  rdx                 ; the byte that follows

    ; Under both of these options, format.word must see every number.
    mov     al, [layout + notation.decimal_comma]
    test    al, [layout + notation.thousands]
    jnz     .other
    mov     pick, [layout + layout.pick_count]
.next_pick:
    mov     eax, 1
    dec     pick
    js      .done
    path_of rax, layout, pick
    mov     text, [rax + cell.text]
    mov     left, [rax + cell.size]
    jrcxz   .next_pick
    cmp     left, MEMBERS_NAME
    ja      .other
    mov     after.d, '.'
.next_byte:
    movzx   eax, byte [text + left - 1]
    cmp     eax, QUOTE
    je      .other
    cmp     eax, BACKSLASH
    je      .other
    cmp     eax, '.'
    jne     .no_dot
    cmp     after.d, eax
    je      .other
.no_dot:
    cmp     eax, ' '
    jb      .other
    test    esi, esi
    jnz     .advance
    cmp     eax, '='
    je      .other
    cmp     eax, ' '
    je      .other
.advance:
    mov     after.d, eax
    loop    .next_byte
    cmp     eax, '.'
    jne     .next_pick
.other:
    xor     eax, eax
.done:
    ret
endproc

; paths_note_endings: tell the kernels how the parts of the paths end.
;   in:    rdi = member_index*; rsi = layout*
proc paths_note_endings
    alias   layout, rsi
    alias   pick,   r8
    alias   after,  rdx                 ; the byte that follows
    pcmpeqb xmm0, xmm0
    psllw   xmm0, 7
    packsswb xmm0, xmm0                 ; 0x80 in each byte
    movdqu  [rdi + member_index.endings], xmm0
    mov     pick, [layout + layout.pick_count]
.next_pick:
    dec     pick
    js      .done
    path_of r9, layout, pick
    mov     rcx, [r9 + cell.size]
    mov     r9, [r9 + cell.text]
    mov     after.d, '.'
.next_byte:
    dec     rcx
    js      .next_pick
    cmp     after.d, '.'
    movzx   after.d, byte [r9 + rcx]
    jne     .next_byte
    mov     eax, after.d
    and     eax, 15
    mov     byte [rdi + member_index.endings + rax], 0
    jmp     .next_byte
.done:
    ret
endproc

; paths_clear: give the window's rows no value in a list.
;   in:    rdi = member_index*, which is kept; rsi = text_list*
proc paths_clear
    movq    xmm0, [rdi + member_index.text]
    punpcklqdq xmm0, xmm0
    pxor    xmm1, xmm1
    mov     rax, [rdi + member_index.first]
.next_four:
    movdqu  [rsi + text_list.starts + rax * 8], xmm0
    movdqu  [rsi + text_list.starts + rax * 8 + 16], xmm0
    movdqu  [rsi + text_list.sizes + rax * 4], xmm1
    add     eax, 4
    cmp     rax, [rdi + member_index.last]
    jb      .next_four
    ret
endproc

; paths_fill_pick: fill a pick's cells for the rows of the window.
;   in:    rdi = filling*; rsi = the pick
;   fails: with a message, without memory
proc paths_fill_pick
    save    state=rdi, pick=rsi, self, column, layout, left
    frame   field_size
    mov     self, [state + filling.worker]
    mov     layout, [self + worker.layout]
    cells_of column, pick
    invoke  paths_clear, state, &[column + cells.texts]
    mov     [state + filling.cells], rsi
    cmp     qword [layout + layout.positions + pick * 8], NO_PATH
    je      .done
    path_of rax, layout, pick
    mov     rsi, [rax + cell.text]
    mov     rax, [rax + cell.size]
    add     rax, rsi
    mov     [state + filling.path_end], rax
    mov     qword [state + member_index.doubt_count], 0
    invoke  paths_follow, state, rsi, [state + member_index.is_json], 0

    ; What the kernels have left in doubt is settled as the general splitter would.
    alias   index, pick
    mov     left, [state + member_index.doubt_count]
.next_doubt:
    dec     left
    js      .done
    movzx   index.d, byte [state + member_index.doubts + left]
    cmp     byte [state + member_index.odd + index], 0
    jne     .next_doubt
    text_of rdi, rsi, column, index
    add     rsi, rdi
    cmp     byte [rdi - 1], QUOTE
    je      .string
    call    [layout + format.word]
    test    rax, rax
    setnz   [state + member_index.odd + index]
    sub     rdx, [column + CELL_STARTS + index * 8]
.has_size:
    mov     [column + CELL_SIZES + index * 4], edx
    jmp     .next_doubt
.string:
    mov     [rsp + field.start], rdi
    mov     [rsp + field.end], rsi
    mov     qword [rsp + field.flags], FIELD_ESCAPED
    invoke  cells_rewrite, self, rsp
    mov     [column + CELL_STARTS + index * 8], rax
    jmp     .has_size
.done:
    restore
    ret
endproc

; paths_follow: look for the rest of the path.
;   in:    rdi = filling*; rsi = where that starts; rdx = the level to look at; rcx = text_list* of
;          the values to look in, or 0
proc paths_follow
    save    state=rdi, start=rsi, cursor=rsi, doubts, has_any
    frame   following_size
    mov     [rsp + member_query.level], rdx
    mov     [rsp + member_query.parents], rcx
    lea     rdi, [rsp + following.name]
    mov     [rsp + member_query.name], rdi
    mov     rcx, [state + filling.path_end]
    sub     rcx, start
    rep     movsb
    test    rdx, rdx
    jnz     .next_part
    mov     cursor, [state + filling.path_end]      ; logfmt has no nesting
    jmp     .has_name

.next_part:
    inc     cursor
    cmp     cursor, [state + filling.path_end]
    je      .has_name
    cmp     byte [cursor], '.'
    jne     .next_part
.has_name:
    mov     doubts, [state + member_index.doubt_count]
    mov     rsi, [state + filling.cells]
    cmp     cursor, [state + filling.path_end]
    je      .search
    invoke  paths_clear, state, &[rsp + following.values]
.search:
    mov     [rsp + member_query.found], rsi
    mov     rax, cursor
    sub     rax, start
    mov     [rsp + member_query.length], rax
    invoke  [state + filling.find], state, rsp
    mov     has_any.d, eax
    cmp     qword [state + member_index.escaped_count], 0
    jne     .escaped
.numbered:
    cmp     qword [rsp + member_query.parents], 0
    je      .searched
    invoke  paths_number, start, cursor
    mov     [rsp + member_query.length], rax
    test    rax, rax
    js      .searched
    invoke  [state + filling.element], state, rsp
    mov     has_any.d, 1
.searched:
    cmp     cursor, [state + filling.path_end]
    je      .done
    mov     [state + member_index.doubt_count], doubts
    test    has_any.d, has_any.d
    jz      .next_part
    mov     rdx, [rsp + member_query.level]
    cmp     edx, MEMBERS_DEEPEST
    je      .next_part
    invoke  paths_follow, state, &[cursor + 1], &[rdx + 1], &[rsp + following.values]
    jmp     .next_part
.done:
    restore
    ret

.escaped:
    invoke  paths_find_escaped, state, rsp
    or      has_any.d, eax
    jmp     .numbered
endproc

; paths_find_escaped: repeat a search for each way in which the window spells its name with escapes.
;   in:    rdi = filling*; rsi = member_query*
;   out:   as members_find
proc paths_find_escaped
    save    state=rdi, asked=rsi, left, has_any
    frame   member_query_size + MEMBERS_NAME + REWRITE_PADDING
    mov     rdi, rsp
    mov     ecx, member_query_size
    rep     movsb
    xor     has_any.d, has_any.d
    mov     left, [state + member_index.escaped_count]
.next_name:
    dec     left
    js      .done
    mov     edi, [state + member_index.escaped + left * 8]
    mov     esi, [state + member_index.escaped + left * 8 + 4]
    add     rdi, [state + member_index.text]
    mov     [rsp + member_query.name], rdi
    mov     [rsp + member_query.length], rsi
    invoke  members_unescape, rdi, &[rdi + rsi], &[rsp + member_query_size]
    invoke  text_compare, &[rsp + member_query_size], rax, [asked + member_query.name], \
            [asked + member_query.length]
    jne     .next_name
    invoke  [state + filling.find], state, rsp
    or      has_any.d, eax
    jmp     .next_name
.done:
    mov     eax, has_any.d
    restore
    ret
endproc

; paths_number: read a part of a path as the number of an element.
;   in:    rdi, rsi = its start and end
;   out:   rax = the number, or -1 if it is none
proc paths_number
    lea     rax, [rdi + MOST_DIGITS]
    cmp     rsi, rax
    ja      .none
    xor     eax, eax
.next_digit:
    movzx   ecx, byte [rdi]
    sub     ecx, '0'
    cmp     ecx, 9
    ja      .none
    imul    eax, 10
    add     eax, ecx
    inc     rdi
    cmp     rdi, rsi
    je      .done
    test    eax, eax
    jnz     .next_digit
.none:
    mov     rax, -1
.done:
    ret
endproc
