; The passes that JSON and logfmt share once the bytes have their classes: strings, and faults.

; members_strings: find the strings, and the faults that both formats share: a quote that is not
; closed, a backslash outside quotes, a tab inside, and another control character than a line end.
;   in:    as a pass
proc members_strings_%[TIER]
    vectors slashes, quotes, follows, sum, inside, first, second, third, bad, low, tabs, last_slashes, \
            last_returns
    alias   run_carry,   rcx
    alias   quote_carry, r11
    save    trail_carry, goes_on
    xor     run_carry.d, run_carry.d
    xor     quote_carry.d, quote_carry.d
    xor     trail_carry.d, trail_carry.d
    xor     goes_on.d, goes_on.d        ; not 0 if a CR or an escape reaches into the next vector
    v_clear last_slashes
    v_clear last_returns
    each_vector
    v_move  first, PLANE(.classes, 3)
    v_move  second, PLANE(.classes, 2)
    v_move  third, PLANE(.classes, 1)
    v_andn  quotes, second, first
    v_and   quotes, quotes, third
    v_andn  low, first, second          ; the bytes up to the space
    v_move  second, PLANE(.classes, 0)
    v_and   slashes, quotes, second
    v_and   first, second, third
    v_or    first, first, STREAM(.line_ends)
    v_andn  bad, first, low
    v_or    first, bad, slashes
    v_test  first
    jnz     .unusual
    test    goes_on.d, goes_on.d
    jnz     .unusual

    v_move  STREAM(.faults), bad
    v_move  STREAM(.escapes), bad
    v_move  STREAM(.trails), bad
    v_move  STREAM(.quotes), quotes
    parity  inside, quotes, quote_carry, first, second, third
    v_move  STREAM(.inside), inside
    v_clear last_slashes
    xor     run_carry.d, run_carry.d
.advance:
    end_vectors
    restore
    ret

.unusual:
    v_and   tabs, bad, second
    v_and   first, bad, third           ; the CRs
    v_xor   bad, bad, tabs
    v_xor   bad, bad, first
    top_bits goes_on.d, first
    shr     goes_on.d, LANES - 1
    shift   first, first, last_returns
    v_move  second, STREAM(.line_ends)
    v_andn  low, second, low            ; the blanks, in a line without a fault
    or_andn bad, second, first
    v_move  STREAM(.faults), bad

    ; A run of backslashes escapes the next byte if one of the two is at an odd place. The sum
    ; has a bit after each run that starts at one.
    shift   follows, slashes, last_slashes
    v_andn  first, follows, slashes
    v_and   first, first, [odd_bits]
    add_streams sum, first, slashes, run_carry
    v_xor   sum, sum, [odd_bits]
    v_and   sum, sum, follows
    v_andn  first, quotes, sum
    v_move  STREAM(.escapes), first
    v_or    sum, sum, slashes
    v_and   bad, sum, quotes            ; those of both kinds that neither open nor close
    v_xor   quotes, quotes, bad
    v_move  STREAM(.quotes), quotes

    parity  inside, quotes, quote_carry, first, second, third
    v_move  STREAM(.inside), inside
    v_andn  bad, inside, bad
    or_and  bad, tabs, inside
    v_or    bad, bad, STREAM(.faults)
    v_move  STREAM(.faults), bad

    v_and   slashes, slashes, inside
    or_or   inside, quotes, low
    add_streams sum, slashes, inside, trail_carry
    or      goes_on.d, trail_carry.d
    v_xor   sum, sum, inside
    v_xor   sum, sum, slashes
    v_move  STREAM(.trails), sum
    jmp     .advance
endproc

; members_mark_faults: make each row odd that has a fault.
;   in:    as a pass
proc members_mark_faults_%[TIER]
    alias   group,   r8
    alias   summary, r9
    alias   pending, r10
    alias   word_at, r11
    alias   offset,  rsi
    each_bit member_index.faults
    row_of  rax
    mov     byte [self + member_index.odd + rax], 1
    end_bits
    ret
endproc
