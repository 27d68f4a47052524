; Finding values in an index. A name is a candidate if it has the level and the length that are looked
; for, and a last letter like that of some name in question. Few others have, so only those are compared.

; members_choose_level: have the names and the ends of one level in their two streams.
;   in:    as a pass; r11 = member_query*
;   out:   rcx = the offset of the first
proc members_choose_level_%[TIER]
    vectors other, first
    mov     rdx, [r11 + member_query.level]
    mov     eax, edx
    and     eax, 1
    imul    ecx, eax, 2 * STREAM_SIZE
    add     ecx, member_index.by_level
    lea     r8, [self + rcx + STREAM_SIZE]
    mov     [self + member_index.level_ends], r8
    cmp     rdx, [self + member_index.chosen + rax * 8]
    je      .done
    mov     [self + member_index.chosen + rax * 8], rdx
    choose_level edx
    each_vector
    other_level other
    v_andn  first, other, STREAM(.names)
    v_move  [place + rcx], first
    v_andn  first, other, STREAM(.ends)
    v_or    first, first, STREAM(.line_ends)
    v_move  [place + rcx + STREAM_SIZE], first
    end_vectors
.done:
    ret
endproc

; members_sift: mark the candidates in work 0. Two loads, a byte apart, bring .name_ends back by a length.
;   in:    as a pass; r11 = member_query*; rcx = the offset of the stream with the names
proc members_sift_%[TIER]
    vectors first, second, down, up
    mov     rdx, [r11 + member_query.length]
    mov     eax, edx
    shr     edx, 3
    and     eax, 7
    vmovq   down.x, rax
    vpbroadcastq down, down.x
    sub     eax, 8
    neg     eax
    vmovq   up.x, rax
    vpbroadcastq up, up.x
    each_vector
    v_move  first, [place + member_index.name_ends + rdx]
    v_move  second, [place + member_index.name_ends + rdx + 1]
    vpsrlvq first, first, down
    vpsllvq second, second, up
    v_or    first, first, second
    v_and   first, first, [place + rcx]
    v_move  PLANE(.work, 0), first
    end_vectors
    ret
endproc

; members_compare: list the candidates that have the name, with no branch on whether one does.
;   in:    as a pass; r11 = member_query*
;   out:   rax = how many .matches there are
proc members_compare_%[TIER]
    alias   group,     r8
    alias   summary,   r9
    alias   pending,   r10
    alias   word_at,   r11
    alias   offset,    rsi
    save    text, count, size, head, mask
    mov     rax, [r11 + member_query.name]
    hold_name rax
    mov     head, [rax]
    mov     size, [r11 + member_query.length]
    xor     mask.d, mask.d              ; the name's bits in a quadword, if it fits one
    cmp     size.d, 8
    ja      .has_mask
    imul    eax, size.d, 8
    bzhi    mask, [all_bits], rax
.has_mask:
    mov     text, [self + member_index.text]
    xor     count.d, count.d
    each_bit member_index.work
    mov     rax, [text + offset]
    mov     [self + member_index.matches + count * 2], offset.w
    test    mask, mask
    jz      .long_name
    xor     rax, head
    and     rax, mask
.compared:
    cmp     rax, 1
    adc     count.d, 0
    end_bits
    mov     rax, count
    restore
    ret

.long_name:
    name_differs text + offset, size
    jmp     .compared
endproc

; members_find: find the members that have a name.
;   in:    as members.inc says
proc members_find_%[TIER]
    alias   offset,  rsi
    alias   left,    r8
    alias   step,    r9                 ; from the start of a name to after its quote or its =
    alias   parents, r10
    alias   word_at, r11
    alias   ten,     xmm4
    save    query=rsi, text, found, doubts, row, limit

    v_fill  ones
    mov     r11, query
    call    members_choose_level_%[TIER]
    call    members_sift_%[TIER]
    call    members_compare_%[TIER]
    mov     left, rax
    test    rax, rax
    jz      .done
    vmovdqa ten, [past_digits]
    mov     text, [self + member_index.text]
    mov     found, [query + member_query.found]
    mov     parents, [query + member_query.parents]
    mov     doubts, [self + member_index.doubt_count]
    mov     step, [query + member_query.length]
    inc     step
.next_match:
    movzx   offset.d, word [self + member_index.matches + (left - 1) * 2]
    mov     word_at.d, offset.d
    shr     word_at.d, 6
    mov     ecx, offset.d
    and     ecx, BLOCK - 1
    row_of  row
    add     offset, step
    test    parents, parents
    jz      .is_within
    lea     rax, [text + offset]
    sub     rax, [parents + text_list.starts + row * 8]
    mov     edx, [parents + text_list.sizes + row * 4]
    cmp     rax, rdx
    jae     .advance
.is_within:
    cmp     [found + text_list.starts + row * 8], text
    jne     .twice

    ; Only blanks and a colon lie before JSON's value. Branches that are foreseen pass them sooner
    ; than the stream would.
    cmp     byte [self + member_index.is_json], 0
    je      .at_value
    cmp     byte [text + offset], ':'
    jne     .by_stream
    inc     offset
    cmp     byte [text + offset], ' '
    jbe     .after_blank
.at_value:
    take_value .advance
.advance:
    dec     left
    jnz     .next_match
    mov     [self + member_index.doubt_count], doubts
    mov     eax, 1
.done:
    vzeroupper
    restore
    ret

.after_blank:
    jb      .by_stream
    inc     offset
    cmp     byte [text + offset], ' '
    ja      .at_value
.by_stream:
    next_bit offset, member_index.starts
    jmp     .at_value
.twice:
    mov     byte [self + member_index.odd + row], 1
    jmp     .advance
endproc

; members_element: find the elements of arrays that have a number.
;   in:    as members.inc says
proc members_element_%[TIER]
    alias   offset,  rsi
    alias   left,    r8
    alias   closer,  r9
    alias   parents, r10
    alias   ten,     xmm4
    save    query=rsi, text, found, doubts, row, limit

    mov     r11, query
    call    members_choose_level_%[TIER]
    vmovdqa ten, [past_digits]
    mov     text, [self + member_index.text]
    mov     found, [query + member_query.found]
    mov     parents, [query + member_query.parents]
    mov     doubts, [self + member_index.doubt_count]
    mov     row, [self + member_index.first]
.next_row:
    mov     limit, [parents + text_list.starts + row * 8]
    cmp     limit, text
    je      .advance
    cmp     byte [self + member_index.odd + row], 0
    jne     .advance
    cmp     byte [limit], '['
    jne     .advance
    cmp     byte [limit - 1], QUOTE
    je      .advance
    sub     limit, text
    mov     closer.d, [parents + text_list.sizes + row * 4]
    lea     closer.d, [limit + closer - 1]
    inc     limit.d
    mov     left, [query + member_query.length]
.next_element:
    mov     offset.d, limit.d
    next_bit offset, member_index.starts
    cmp     offset.d, closer.d
    jae     .advance
    dec     left
    js      .has_element
    mov     limit.d, offset.d
    level_end limit
    jmp     .next_element
.has_element:
    cmp     [found + text_list.starts + row * 8], text
    jne     .twice
    take_value .advance
.advance:
    inc     row.d
    cmp     row, [self + member_index.last]
    jb      .next_row
    mov     [self + member_index.doubt_count], doubts
    vzeroupper
    restore
    ret

.twice:
    mov     byte [self + member_index.odd + row], 1
    jmp     .advance
endproc
