; The passes that check lines of JSON, and index them.

section .rodata
ESCAPE_LETTER equ 1
HEX_DIGIT     equ 2
escape_kinds:
%assign letter 0
%rep 256
    db      (letter == '/' || letter == 'b' || letter == 'f' || letter == 'n' || letter == 'r' || \
             letter == 't') * ESCAPE_LETTER | (letter >= '0' && letter <= '9' || \
             (letter | LOWER_CASE_BIT) >= 'a' && (letter | LOWER_CASE_BIT) <= 'f') * HEX_DIGIT
    %assign letter letter + 1
%endrep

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
    other_level other
    v_andn  seeds, other, PLANE(.work, 3)
    v_and   first, other, PLANE(.work, 3)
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
    end_vectors
    inc     level.d
    cmp     level.d, MEMBERS_DEEPEST
    ja      .done
    v_test  any
    jnz     .next_level
.done:
    ret
endproc

; json_grammar: find the names, and check each token against the one before it.
;
;   A token that is     must follow
;   a string            a comma, a colon or an opening bracket; unless that is a colon, or it is
;                       in an array, it is a name
;   a word, { or [      the same, where no name is due; or else it is the { that starts the line
;   a colon             a name without escapes
;   a comma             a value, within brackets
;   } or ]              a value or an opening bracket, and be of that one's kind
;   an LF               a value
;
;   in:    as a pass, with the results of json_tokens and json_levels
proc json_grammar_%[TIER]
    vectors tokens, parted, opened, named, name_due, outside, strings, marks, brackets, bad, first, \
            second, last_names
    alias   carry, rcx
    mov     carry.d, 1
    v_clear last_names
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
    advance named, first, tokens, second, carry     ; or first in its line
    v_move  outside, PLANE(.levels, 0)
    v_or    outside, outside, PLANE(.levels, 1)
    v_move  first, PLANE(.levels, 2)
    or_or   outside, first, PLANE(.levels, 3)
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
    or_and  bad, marks, STREAM(.trails)
    v_move  STREAM(.faults), bad
    end_vectors
    ret
endproc

; json_check_escapes: make each row odd that has an unknown escape.
;   in:    as a pass
proc json_check_escapes_%[TIER]
    alias   group,   r8
    alias   summary, r9
    alias   pending, r10
    alias   word_at, r11
    alias   offset,  rsi
    save    kinds
    lea     kinds, [escape_kinds]
    each_bit member_index.escapes
    add     offset, [self + member_index.text]
    movzx   eax, byte [offset]
    test    byte [kinds + rax], ESCAPE_LETTER
    jnz     .is_known
    cmp     eax, 'u'
    jne     .unknown
    mov     edx, HEX_DIGIT
    %assign digit 1
    %rep 4
        movzx   eax, byte [offset + digit]
        and     dl, [kinds + rax]
        %assign digit digit + 1
    %endrep
    jnz     .is_known
.unknown:
    row_of  rax
    mov     byte [self + member_index.odd + rax], 1
.is_known:
    end_bits
    restore
    ret
endproc

; members_index_json: index some lines of JSON.
;   in:    as members.inc says
proc members_index_json_%[TIER]
    save    reached, has_arrays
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
    call    json_check_escapes_%[TIER]
    call    members_mark_faults_%[TIER]
.done:
    mov     rax, [self + member_index.last]
    mov     rdx, reached
    vzeroupper
    restore
    ret
endproc
