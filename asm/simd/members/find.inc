; Finding values in an index. A name is a candidate if it has the level, and the first and the last
; letter, that are looked for. Few others have, so only those are compared.

%define CANDIDATES PLANE(.work, 0)

; members_choose_level: keep the ends of one level, and of the names in CANDIDATES those of it.
;   in:    as a pass; r11 = member_query*
proc members_choose_level_%[TIER]
    vectors other, first
    mov     ecx, [r11 + member_query.level]
    choose_level ecx
    each_vector
    other_level other
    v_andn  first, other, STREAM(.ends)
    v_or    first, first, STREAM(.line_ends)
    v_move  [place + LEVEL_ENDS], first
    v_andn  first, other, STREAM(.names)
    v_and   first, first, CANDIDATES
    v_move  CANDIDATES, first
    end_vectors
    ret
endproc

; members_sift: mark in CANDIDATES the bytes at which a name would have the first and last letter.
;   in:    as a pass; r11 = member_query*
proc members_sift_%[TIER]
    vectors first, last
    alias   cursor, r8
    alias   size,   r9
    alias   limit,  r10
    mov     rax, [r11 + member_query.name]
    mov     size, [r11 + member_query.length]
    vpbroadcastb first, [rax]
    vpbroadcastb last, [rax + size - 1]
    mov     cursor, [self + member_index.text]
    mov     place, self
    mov     limit, [self + member_index.words]
    lea     limit, [self + limit * 8]
.next_pair:
    %assign part 0
    %rep 2 * BLOCK / VECTOR
        %if VECTOR == 32
            vpcmpeqb ymm2, first, [cursor + part * VECTOR]
            vpcmpeqb ymm3, last, [cursor + size - 1 + part * VECTOR]
            vpand   ymm2, ymm2, ymm3
            vpmovmskb eax, ymm2
            mov     [place + member_index.work + part * 4], eax
        %else
            vpcmpeqb k1, first, [cursor + part * VECTOR]
            vpcmpeqb k1{k1}, last, [cursor + size - 1 + part * VECTOR]
            kmovq   [place + member_index.work + part * 8], k1
        %endif
        %assign part part + 1
    %endrep
    add     cursor, 2 * BLOCK
    add     place, 2 * 8
    cmp     place, limit
    jb      .next_pair
    ret
endproc

struc search
    .length: resq 1
    .beyond: resq 1         ; a bit for each of 64 bytes that is past the name
    .dotted: resq 1
    .mark:   resq 1         ; the byte that ends a name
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
    call    members_sift_%[TIER]
    call    members_choose_level_%[TIER]
    mov     rax, [query + member_query.name]
    vmovdqu name_low, [rax]
    vmovdqu name_high, [rax + 32]
    vmovdqa ten, [past_digits]
    mov     text, [self + member_index.text]
    mov     found, [query + member_query.found]
    mov     doubts, [self + member_index.doubt_count]
    mov     rax, [query + member_query.length]
    mov     [rsp + search.length], rax
    bzhi    rax, [all_bits], rax
    not     rax
    mov     [rsp + search.beyond], rax
    imul    ecx, [self + member_index.is_json], QUOTE - '='
    add     ecx, '='
    mov     [rsp + search.mark], cl
    mov     qword [rsp + search.dotted], 0
    mov     query, [query + member_query.parents]
    alias   parents, query

    each_bit member_index.work
    row_of  row
    vpcmpeqb ymm0, name_low, [text + offset]
    vpmovmskb eax, ymm0
    or      eax, [rsp + search.beyond]
    inc     eax
    jnz     .advance
    test    byte [rsp + search.beyond + 4], 1
    jz      .long_name
.has_name:
    add     offset, [rsp + search.length]
    test    parents, parents
    jz      .is_within
    lea     rax, [text + offset]
    sub     rax, [parents + text_list.starts + row * 8]
    mov     edx, [parents + text_list.sizes + row * 4]
    cmp     rax, rdx
    jae     .advance
.is_within:
    movzx   eax, byte [text + offset]
    cmp     al, [rsp + search.mark]
    jne     .longer
    cmp     [found + text_list.starts + row * 8], text
    jne     .twice

    ; Only blanks and a colon lie before JSON's value. Branches that are foreseen pass them sooner
    ; than the stream would.
    inc     offset
    cmp     al, QUOTE
    jne     .at_value
.before_colon:
    inc     offset
    cmp     byte [text + offset - 1], ' '
    je      .before_colon
    jb      .advance
.after_colon:
    cmp     byte [text + offset], ' '
    jne     .at_value
    inc     offset
    jmp     .after_colon
.at_value:
    take_value .advance
.advance:
    end_bits
    mov     [self + member_index.doubt_count], doubts
    mov     rax, [rsp + search.dotted]
    vzeroupper
    restore
    ret

.long_name:
    vpcmpeqb ymm0, name_high, [text + offset + 32]
    vpmovmskb eax, ymm0
    or      eax, [rsp + search.beyond + 4]
    inc     eax
    jz      .has_name
    jmp     .advance
.longer:
    cmp     al, '.'
    jne     .advance
    mov     byte [rsp + search.dotted], 1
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
    next_bit limit, LEVEL_ENDS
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
