; The passes that check lines of JSON, and index them.

; json_pass_fronts: turn the text before each line's first { into spaces. Control characters stay.
;   in:    as a pass
proc json_pass_fronts_%[TIER]
    vectors front, text, sum, high, low, last_ends
    alias   carry, rcx
    xor     carry.d, carry.d
    v_move  last_ends, [first_bit]
    each_vector
    v_move  high, PLANE(.classes, 3)
    v_move  low, PLANE(.classes, 1)
    v_or    low, low, PLANE(.classes, 0)
    v_andn  text, low, high
    v_and   text, text, PLANE(.classes, 2)
    v_move  sum, STREAM(.line_ends)
    v_or    text, text, sum
    v_xor   text, text, ones
    shift   front, sum, last_ends
    v_and   front, front, text
    add_streams sum, front, text, carry
    v_andn  front, sum, text
    v_andn  low, high, PLANE(.classes, 2)
    v_andn  front, low, front
    v_andn  high, front, high
    v_move  PLANE(.classes, 3), high
    %assign bit 0
    %rep 3
        v_or    low, front, PLANE(.classes, bit)
        v_move  PLANE(.classes, bit), low
        %assign bit bit + 1
    %endrep
    end_vectors
    ret
endproc

; json_tokens: find where tokens start and values end, and what stands before each token.
;   in:    as a pass
;   out:   the tokens in work 0; in work 1 those after a comma or a colon, in work 2 those after a
;          comma or an opening bracket, and in work 3 the bytes after a [; eax = 0 if there is no [
proc json_tokens_%[TIER]
    vectors strings, marks, words, tokens, brackets, first, second, third, last_words, last_values, \
            last_squares, any_square
    alias   parted_carry, rcx
    alias   opened_carry, r11
    xor     parted_carry.d, parted_carry.d
    xor     opened_carry.d, opened_carry.d
    v_clear last_words
    v_clear last_values
    v_clear last_squares
    v_clear any_square
    each_vector
    v_move  first, STREAM(.inside)
    v_or    strings, first, STREAM(.quotes)
    v_andn  marks, strings, PLANE(.classes, 3)
    v_and   brackets, marks, PLANE(.classes, 2)
    v_move  STREAM(.brackets), brackets
    v_or    words, strings, PLANE(.classes, 3)
    v_or    words, words, PLANE(.classes, 2)
    v_xor   words, words, ones

    v_or    tokens, marks, STREAM(.line_ends)
    or_and  tokens, first, STREAM(.quotes)
    shift   second, words, last_words
    or_andn tokens, second, words
    v_move  PLANE(.work, 0), tokens
    after_wanted second, ones
    v_or    second, second, STREAM(.trails)
    v_and   second, second, STREAM(.quotes)
    v_move  STREAM(.name_ends), second

    v_xor   strings, strings, first     ; their closing quotes
    v_and   third, brackets, PLANE(.classes, 1)
    or_or   strings, words, third
    shift   strings, strings, last_values
    v_andn  strings, words, strings
    v_or    strings, strings, STREAM(.line_ends)
    v_move  STREAM(.ends), strings

    v_xor   marks, marks, brackets      ; the commas and colons
    v_xor   brackets, brackets, third   ; those that open
    advance first, marks, tokens, second, parted_carry
    v_move  PLANE(.work, 1), first
    v_and   third, brackets, PLANE(.classes, 0)
    or_and  brackets, marks, PLANE(.classes, 0)
    advance words, brackets, tokens, second, opened_carry
    v_move  PLANE(.work, 2), words
    or_or   first, words, STREAM(.line_ends)
    v_move  STREAM(.starts), first

    v_or    any_square, any_square, third
    shift   third, third, last_squares
    v_move  PLANE(.work, 3), third
    v_clear first
    v_move  STREAM(.in_array), first
    %assign bit 1
    %rep LEVEL_BITS - 1
        v_move  PLANE(.levels, bit), first
        %assign bit bit + 1
    %endrep
    end_vectors
    xor     eax, eax
    v_test  any_square
    setnz   al
    ret
endproc

; json_levels: count the depth, one bit to a pass, as a chain of flip-flops would. A bracket turns
; the lowest bit over. It turns the next one over too if it opens where this one was 1, or closes
; where it was 0. What is left after the last bit has overflowed, and stays in .names.
;   in:    as a pass
proc json_levels_%[TIER]
    vectors toggles, level, any, first, second, third
    alias   carry, rcx
    alias   plane, r11
    save    source
    mov     source.d, member_index.brackets
    mov     plane.d, member_index.levels
.next_bit:
    xor     carry.d, carry.d
    v_clear any
    each_vector
    v_move  toggles, [place + source]
    parity  level, toggles, carry, first, second, third
    v_xor   level, level, toggles
    v_move  [place + plane], level
    v_xor   level, level, PLANE(.classes, 1)
    v_and   toggles, toggles, level
    v_move  STREAM(.names), toggles
    v_or    any, any, toggles
    end_vectors
    mov     source.d, member_index.names
    add     plane.d, STREAM_SIZE
    cmp     plane.d, member_index.levels + LEVEL_BITS * STREAM_SIZE
    je      .done
    v_test  any
    jnz     .next_bit
.done:
    restore
    ret
endproc

; json_arrays: fill .in_array, one level to a pass. A carry runs from after each [ to the next
; closing bracket of that level. The bytes after a [ in work 3 are used up.
;   in:    as a pass
proc json_arrays_%[TIER]
    vectors other, seeds, any, skip, sum, first
    alias   carry, rcx
    alias   level, r11
    mov     level.d, 2
.next_level:
    choose_level level.d
    xor     carry.d, carry.d
    v_clear any
    each_vector
    v_move  seeds, PLANE(.work, 3)
    v_test  seeds
    jnz     .in_reach
    test    carry.d, carry.d
    jnz     .in_reach
.advance:
    end_vectors
    inc     level.d
    cmp     level.d, MEMBERS_DEEPEST
    ja      .done
    v_test  any
    jnz     .next_level
.done:
    ret

.in_reach:
    other_level other
    v_and   first, other, seeds
    v_xor   seeds, seeds, first
    v_move  PLANE(.work, 3), first
    v_or    any, any, first
    v_andn  skip, other, STREAM(.brackets)
    v_and   skip, skip, PLANE(.classes, 1)
    v_or    skip, skip, STREAM(.line_ends)
    v_xor   skip, skip, ones
    v_and   first, seeds, skip
    add_streams sum, first, skip, carry
    or_xor  seeds, sum, skip
    v_andn  seeds, other, seeds
    v_or    seeds, seeds, STREAM(.in_array)
    v_move  STREAM(.in_array), seeds
    jmp     .advance
endproc

; json_grammar: find the names, and check each token against the one before it.
;
;   A token that is     must follow
;   a string            a comma, a colon or an opening bracket; unless that is a colon, or it is
;                       in an array, it is a name
;   a word, { or [      the same, where no name is due; or else it is the { that starts the line
;   a colon             a name
;   a comma             a value, within brackets
;   } or ]              a value or an opening bracket, and be of that one's kind
;   an LF               a value
;
;   in:    as a pass, with the results of json_tokens and json_levels
;   out:   in work 0 the colons after names with escapes; eax = 0 if there is none
proc json_grammar_%[TIER]
    vectors tokens, parted, opened, named, name_due, outside, strings, marks, brackets, bad, first, \
            second, last_names, any_escaped
    alias   carry, rcx
    mov     carry.d, 1
    v_clear last_names
    v_clear any_escaped
    each_vector
    v_move  tokens, PLANE(.work, 0)
    v_move  parted, PLANE(.work, 1)
    v_move  opened, PLANE(.work, 2)
    v_move  bad, STREAM(.faults)
    v_or    bad, bad, STREAM(.names)
    v_move  name_due, STREAM(.in_array)
    v_andn  name_due, name_due, opened
    v_and   strings, tokens, STREAM(.quotes)
    v_and   first, strings, name_due
    shift   second, first, last_names
    v_move  STREAM(.names), second
    v_or    first, first, STREAM(.line_ends)
    advance named, first, tokens, marks, carry      ; or first in its line
    v_move  outside, PLANE(.levels, 1)
    v_or    outside, outside, PLANE(.levels, 2)
    v_or    outside, outside, PLANE(.levels, 3)
    v_andn  first, outside, PLANE(.levels, 0)       ; level 1, which nearly every question needs
    v_and   second, second, first
    v_move  LEVEL_NAMES(1), second
    v_and   second, first, STREAM(.ends)
    v_or    second, second, STREAM(.line_ends)
    v_move  LEVEL_ENDS(1), second
    v_or    outside, outside, first
    v_xor   outside, outside, ones

    v_move  brackets, STREAM(.brackets)
    v_and   second, brackets, PLANE(.classes, 1)     ; those that close
    v_or    first, parted, named
    v_move  marks, PLANE(.classes, 0)
    or_xor  first, marks, STREAM(.in_array)
    or_and  bad, second, first

    v_or    opened, opened, parted                  ; from here on, a name or a value is due
    or_andn bad, opened, strings
    v_xor   tokens, tokens, strings
    v_andn  first, marks, brackets
    v_and   first, first, named
    v_and   first, first, outside
    or_andn first, name_due, opened
    v_andn  marks, brackets, PLANE(.classes, 3)
    v_and   marks, marks, tokens                    ; the commas and colons
    or_or   second, marks, STREAM(.line_ends)
    v_andn  tokens, second, tokens                  ; the words and opening brackets
    or_andn bad, first, tokens

    v_or    opened, opened, named                   ; and now, no value comes before
    or_and  bad, marks, outside
    v_and   first, marks, PLANE(.classes, 0)
    v_xor   marks, marks, first
    v_or    first, first, STREAM(.line_ends)
    or_and  bad, first, opened
    or_andn bad, named, marks
    v_move  STREAM(.faults), bad
    v_and   marks, marks, STREAM(.trails)
    v_move  PLANE(.work, 0), marks
    v_or    any_escaped, any_escaped, marks
    end_vectors
    mov     qword [self + member_index.chosen], 0
    mov     qword [self + member_index.chosen + 8], 1
    xor     eax, eax
    v_test  any_escaped
    setnz   al
    ret
endproc

; members_index_json: index some lines of JSON.
;   in:    as members.inc says
proc members_index_json_%[TIER]
    save    reached, has_arrays, has_escaped
    mov     qword [self + member_index.is_json], 1
    call    members_lines_%[TIER]
    mov     reached, rdx
    cmp     rax, [self + member_index.first]
    je      .done
    cmp     qword [self + member_index.passes], 0
    je      .strings
    call    json_pass_fronts_%[TIER]
.strings:
    call    members_strings_%[TIER]
    call    json_tokens_%[TIER]
    mov     has_arrays.d, eax
    call    json_levels_%[TIER]
    test    has_arrays.d, has_arrays.d
    jz      .grammar
    call    json_arrays_%[TIER]
.grammar:
    call    json_grammar_%[TIER]
    mov     has_escaped.d, eax
    call    json_check_escapes_%[TIER]
    call    members_mark_faults_%[TIER]
    test    has_escaped.d, has_escaped.d
    jz      .done
    call    json_list_escaped_%[TIER]
.done:
    mov     rax, [self + member_index.last]
    mov     rdx, reached
    vzeroupper
    restore
    ret
endproc
