; The general decoder of tokens, and what each symbol means (RFC 1951, 3.2.5).
;
;   a literal   | code 0-255 |
;   the end     | code 256 |
;   a match     | code 257-285 | extra bits of the length | code 0-29 | extra bits of the distance |

%include "include/macros.inc"
%include "simd/inflate/parts.inc"

; means EXTRA_BITS, NEXT_WIDTH, BASE: a `meaning` without literals.
%macro means 3
    dq      (%1) * UNIT(bits) + (%2) * UNIT(next_width) + (%3) * UNIT(base)
%endmacro

; ranges COUNT, GROUP, BASE, NEXT_WIDTH: the meanings of symbols whose ranges of values
; adjoin. The first two groups have no extra bits, and each later group has one more.
%macro ranges 4
    %assign %%base %3
    %assign %%index 0
    %rep %1
        %assign %%extra_bits %%index / %2
        %if %%extra_bits
            %assign %%extra_bits %%extra_bits - 1
        %endif
        means   %%extra_bits, %4, %%base
        %assign %%base %%base + (1 << %%extra_bits)
        %assign %%index %%index + 1
    %endrep
%endmacro

constant inflate_token_meanings, meaning_size
%assign literal 0
%rep END_OF_BLOCK
    dq      UNIT(literal_count) + literal * UNIT(literals)
    %assign literal literal + 1
%endrep
    means   0, 0, NO_LENGTH             ; the end of the block
    ranges  28, 4, 3, DISTANCE_WIDTH
    means   0, DISTANCE_WIDTH, LONGEST_MATCH
    means   0, 0, NO_LENGTH             ; the fixed codes have two symbols too many
    means   0, 0, NO_LENGTH

constant inflate_distance_meanings, meaning_size
    ranges  30, 2, 1, TOKEN_WIDTH
    means   0, 0, NO_DISTANCE
    means   0, 0, NO_DISTANCE

; inflate_token: read one token, and write what it stands for.
;   in:    rdi = inflater*
;   out:   rax = 0
;   fails: rax = INFLATE_BAD_CODE or INFLATE_BAD_DISTANCE
proc inflate_token
    save    self=rdi, length

    invoke  inflate_symbol, self, &[self + inflater.token_code]
    test    rax, rax
    js      .bad_code
    cmp     eax, END_OF_BLOCK
    jb      .literal
    je      .end_of_block
    invoke  inflate_value, self, &[inflate_token_meanings], rax
    mov     length, rax
    cmp     length, NO_LENGTH
    je      .bad_code

    invoke  inflate_symbol, self, &[self + inflater.distance_code]
    test    rax, rax
    js      .bad_code
    invoke  inflate_value, self, &[inflate_distance_meanings], rax
    cmp     rax, NO_DISTANCE
    je      .bad_code

    ; A match may reach into its own output, so it is copied as if byte by byte.
    mov     rdi, [self + inflater.output]
    mov     rsi, rdi
    sub     rsi, rax
    cmp     rsi, [self + inflater.history]
    jb      .bad_distance
    mov     rcx, length
    rep movsb
.written:
    mov     [self + inflater.output], rdi
.read:
    xor     eax, eax
.done:
    restore
    ret

.literal:
    mov     rdi, [self + inflater.output]
    stosb
    jmp     .written

.end_of_block:
    mov     qword [self + inflater.phase], PHASE_END
    jmp     .read

.bad_code:
    mov     rax, INFLATE_BAD_CODE
    jmp     .done

.bad_distance:
    mov     rax, INFLATE_BAD_DISTANCE
    jmp     .done
endproc

; inflate_value: read a symbol's extra bits.
;   in:    rdi = inflater*; rsi = the meanings of the symbols; rdx = the symbol
;   out:   rax = the length or distance
proc inflate_value
    save    base

    movzx   base.d, word [rsi + rdx * meaning_size + meaning.base]
    invoke  inflate_bits, rdi, byte [rsi + rdx * meaning_size + meaning.bits]
    add     rax, base
    restore
    ret
endproc
