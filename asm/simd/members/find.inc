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

struc search
    .step:    resq 1        ; from the start of a name to after its quote or its =
    .beyond:  resq 1        ; a bit for each of 64 bytes that is past the name
    .has_any: resq 1
endstruc

; members_find: find the members that have a name.
;   in:    as members.inc says
proc members_find_%[TIER]
    alias   group,   r8
    alias   summary, r9
    alias   pending, r10
    alias   word_at, r11
    alias   offset,  rsi
    alias   name_low,  ymm2
    alias   name_high, ymm3
    alias   ten,       xmm4
    save    query=rsi, text, found, doubts, row, limit
    frame   search_size

    v_fill  ones
    mov     r11, query
    call    members_choose_level_%[TIER]
    call    members_sift_%[TIER]
    mov     rax, [query + member_query.name]
    vmovdqu name_low, [rax]
    vmovdqu name_high, [rax + 32]
    vmovdqa ten, [past_digits]
    mov     text, [self + member_index.text]
    mov     found, [query + member_query.found]
    mov     doubts, [self + member_index.doubt_count]
    mov     rax, [query + member_query.length]
    lea     rcx, [rax + 1]
    mov     [rsp + search.step], rcx
    bzhi    rax, [all_bits], rax
    not     rax
    mov     [rsp + search.beyond], rax
    mov     qword [rsp + search.has_any], 0
    mov     query, [query + member_query.parents]
    alias   parents, query

    each_bit member_index.work
    vpcmpeqb ymm0, name_low, [text + offset]
    vpmovmskb eax, ymm0
    or      eax, [rsp + search.beyond]
    inc     eax
    jnz     .advance
    row_of  row
    test    byte [rsp + search.beyond + 4], 1
    jz      .long_name
.has_name:
    add     offset, [rsp + search.step]
    test    parents, parents
    jz      .is_within
    lea     rax, [text + offset]
    sub     rax, [parents + text_list.starts + row * 8]
    mov     edx, [parents + text_list.sizes + row * 4]
    cmp     rax, rdx
    jae     .advance
.is_within:
    mov     byte [rsp + search.has_any], 1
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
    end_bits
    mov     [self + member_index.doubt_count], doubts
    mov     rax, [rsp + search.has_any]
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
.long_name:
    vpcmpeqb ymm0, name_high, [text + offset + 32]
    vpmovmskb eax, ymm0
    or      eax, [rsp + search.beyond + 4]
    inc     eax
    jz      .has_name
    jmp     .advance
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
