; The tables of the fast loop. The next few bits of the input are an index, and the
; entry is the `meaning` of the code that they begin with.
;
; The input has a code's first bit lowest, so its entries are those whose index ends in
; the code reversed. With the codes A = 0, B = 10 and C = 110, and three bits:
;
;   index   000  001  010  011  100  101  110  111
;   code    A    B    A    C    A    B    A    too long
;   pair    AA   BA   AB   C    AA   BA   A    too long
;
; Where a literal leaves room in the index for the next code, one entry stands for both.

%include "include/macros.inc"
%include "simd/inflate/parts.inc"

; For the start of a code that is longer than the index, or of none at all.
LONG_TOKEN    equ NO_LENGTH * UNIT(base) + TOKEN_WIDTH * UNIT(code_bits)
LONG_DISTANCE equ NO_DISTANCE * UNIT(base)

; What follows an entry that has only literals: it takes no bits, and its match of no
; bytes is copied from ahead of the output. There a load waits for no recent store.
IDLE_DISTANCE equ TOKEN_WIDTH * UNIT(next_width) + (-128 & 0xffff) * UNIT(base)

; inflate_make_tables: make the tables of a block's codes.
;   in:    rdi = inflater*
;   out:   nothing
proc inflate_make_tables
    save    self=rdi

    mov     rax, IDLE_DISTANCE
    mov     [self + inflater.no_distance], rax
    invoke  inflate_fill_table, &[self + inflater.distance_table], DISTANCE_WIDTH, \
            &[self + inflater.distance_code], &[inflate_distance_meanings], LONG_DISTANCE
    invoke  inflate_fill_table, &[self + inflater.token_table], TOKEN_WIDTH, \
            &[self + inflater.token_code], &[inflate_token_meanings], LONG_TOKEN
    pass    &[self + inflater.token_table]
    restore
    jmp     inflate_pair_tokens
endproc

; inflate_fill_table: give each entry the meaning of one code. The table starts with
; one entry and doubles for each length, so a code is entered once and then only copied.
;   in:    rdi = the table; rsi = the bits of its index; rdx = huffman*;
;          rcx = the meanings of the symbols; r8 = the entry where no code fits
;   out:   nothing
proc inflate_fill_table
    alias   code,     rdx
    alias   length,   r8
    alias   size,     r9    ; entries so far
    alias   reversed, r10   ; the next code. A longer one has zeros added, so this stays
    alias   left,     r11   ; codes of this length
    save    table=rdi, width=rsi, meanings=rcx, symbols

    mov     [table], r8
    lea     symbols, [code + huffman.symbols]
    xor     length.d, length.d
    xor     reversed.d, reversed.d
    mov     size.d, 1
.next_length:
    inc     length.d
    mov     rsi, table
    lea     rdi, [table + size * meaning_size]
    mov     ecx, size.d
    rep movsq
    movzx   left.d, word [code + huffman.counts + length * 2]
    jmp     .check

.next_code:
    movzx   ecx, word [symbols]
    add     symbols, 2
    imul    eax, length.d, UNIT(bits) + UNIT(code_bits)
    add     rax, [meanings + rcx * meaning_size]
    mov     [table + reversed * meaning_size], rax

    ; Add 1 to the code: in its reverse, the carry runs down from the top.
    mov     eax, size.d
.carry:
    xor     reversed.d, eax
    test    reversed.d, eax
    jnz     .check
    shr     eax, 1
    jnz     .carry
.check:
    dec     left.d
    jns     .next_code
    add     size.d, size.d
    cmp     length, width
    jb      .next_length
    restore
    ret
endproc

; inflate_pair_tokens: add to each literal's entry that of the next code, if it fits.
; The bits after the literal are a lower index, so going downwards meets no pair there.
;   in:    rdi = the table of tokens
;   out:   nothing
proc inflate_pair_tokens
    alias   table,  rdi
    alias   index,  rsi
    alias   first,  rax
    alias   second, rdx     ; its index
    alias   pair,   r8
    alias   room,   r9      ; for two codes; 0 unless the first is a literal

    mov     index.d, (1 << TOKEN_WIDTH) - 1
.next_entry:
    mov     first, [table + index * meaning_size]
    mov     ecx, first.d                ; meaning.bits
    mov     second.d, index.d
    shr     second.d, cl

    ; The fields add up, but a second literal belongs in the next byte: 255 times more.
    movzx   pair.d, byte [table + second * meaning_size + meaning.literals]
    imul    pair.d, pair.d, 255
    shl     pair, 8 * meaning.literals
    add     pair, [table + second * meaning_size]
    add     pair, first

    movzx   room.d, byte [table + index * meaning_size + meaning.literal_count]
    imul    room.d, room.d, TOKEN_WIDTH
    add     cl, [table + second * meaning_size + meaning.code_bits]
    cmp     room.b, cl
    cmovae  first, pair
    mov     [table + index * meaning_size], first
    dec     index.d
    jns     .next_entry
    ret
endproc
