; The pass that checks lines of logfmt, and indexes them.
;
;   text       at=info msg="a b" user=
;   names      1.......1.........1....
;   ends       .......1.........1.....1

; logfmt_grammar: a word must have a name and an =, a quote must open a value and end its word,
; and a line must have a pair. Where other words are passed, they may lack the =, or be in quotes.
;   in:    as a pass
proc logfmt_grammar_%[TIER]
    vectors strings, gaps, words, equals, letters, bad, first, second, passes, last_gaps, last_equals, \
            last_closers
    alias   name_carry, rcx
    alias   pair_carry, r11
    xor     name_carry.d, name_carry.d
    xor     pair_carry.d, pair_carry.d
    v_move  last_gaps, [first_bit]
    v_clear last_equals
    v_clear last_closers
    vpbroadcastq passes, [self + member_index.passes]
    each_vector
    v_move  bad, STREAM(.faults)
    v_move  strings, STREAM(.inside)
    v_or    strings, strings, STREAM(.quotes)
    v_or    first, strings, PLANE(.classes, 3)
    v_andn  gaps, first, PLANE(.classes, 2)
    v_or    first, first, gaps
    v_andn  equals, first, PLANE(.classes, 0)
    shift   first, gaps, last_gaps
    v_andn  words, gaps, first          ; their first bytes
    v_andn  first, first, gaps
    v_or    first, first, STREAM(.line_ends)
    v_move  STREAM(.ends), first
    v_move  LEVEL_ENDS(0), first
    or_and  bad, words, equals

    v_or    letters, gaps, equals
    v_or    letters, letters, strings
    v_xor   letters, letters, ones
    v_and   first, words, letters
    v_move  LEVEL_NAMES(0), first
    add_streams second, first, letters, name_carry
    v_andn  second, letters, second     ; the byte after each name
    v_and   equals, equals, second
    after_wanted first, equals
    v_move  STREAM(.name_ends), first
    v_and   first, gaps, passes
    v_or    first, first, equals
    or_andn bad, first, second

    shift   first, equals, last_equals
    or_and  first, words, passes
    v_move  second, STREAM(.inside)
    v_xor   strings, strings, second    ; the closing quotes
    v_and   second, second, STREAM(.quotes)
    or_andn bad, first, second
    shift   strings, strings, last_closers
    or_andn bad, gaps, strings

    v_xor   letters, ones, STREAM(.line_ends)
    add_streams first, equals, letters, pair_carry
    or_andn bad, first, STREAM(.line_ends)
    v_move  STREAM(.faults), bad
    end_vectors
    mov     qword [self + member_index.chosen], 0
    ret
endproc

; members_index_logfmt: index some lines of logfmt. One that may start with a byte-order mark is odd.
;   in:    as members.inc says
proc members_index_logfmt_%[TIER]
    save    reached
    mov     qword [self + member_index.is_json], 0
    call    members_lines_%[TIER]
    mov     reached, rdx
    mov     rcx, [self + member_index.first]
    cmp     rcx, rax
    je      .done
    mov     rsi, [self + member_index.rows]
.next_row:
    mov     rdx, [rsi + rcx * 8]
    cmp     byte [rdx], 0xef
    sete    [self + member_index.odd + rcx]
    inc     ecx
    cmp     ecx, eax
    jb      .next_row
    call    members_strings_%[TIER]
    call    logfmt_grammar_%[TIER]
    call    members_mark_faults_%[TIER]
.done:
    mov     rax, [self + member_index.last]
    mov     rdx, reached
    vzeroupper
    restore
    ret
endproc
