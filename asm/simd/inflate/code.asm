; Reading bits, and Huffman codes (RFC 1951, 3.2.2).
;
; A code is given by the length that it has for each symbol. Shorter codes come first,
; and those of one length go to their symbols in order. For the lengths 2 1 3 3:
;
;   length   count   codes      symbols
;   1        1       0          B
;   2        1       10         A
;   3        2       110 111    C D
;
; So the counts and that list of symbols are all that a decoder needs.

%include "include/macros.inc"
%include "simd/inflate/parts.inc"

; peek_bits DESTINATION, POSITION: load the 57 or more bits from a position on. Clobbers rcx.
%macro peek_bits 2
    mov     %1, %2
    mov     rcx, %1
    and     ecx, 7
    shr     %1, 3
    mov     %1, [%1]
    shr     %1, cl
%endmacro

; inflate_bits: read a number, lowest bit first.
;   in:    rdi = inflater*; rsi = its bits, 0 to 32
;   out:   rax = the number
proc inflate_bits
    peek_bits rax, [rdi + inflater.position]
    add     [rdi + inflater.position], rsi
    xor     edx, edx
    bts     rdx, rsi
    dec     rdx
    and     rax, rdx
    ret
endproc

; inflate_symbol: read a code, highest bit first.
;   in:    rdi = inflater*; rsi = huffman*
;   out:   rax = its symbol
;   fails: rax = INFLATE_BAD_CODE
proc inflate_symbol
    alias   code,    rsi
    alias   input,   r8
    alias   length,  r9
    alias   rank,    rax    ; of the bits so far, among the patterns that begin with no shorter code
    alias   covered, rdx    ; the codes of at most this length

    peek_bits input, [rdi + inflater.position]
    xor     length.d, length.d
    xor     rank.d, rank.d
    xor     covered.d, covered.d
.next_bit:
    inc     length.d
    shr     input.d, 1
    adc     rank.d, rank.d
    movzx   ecx, word [code + huffman.counts + length * 2]
    add     covered.d, ecx
    sub     rank, rcx
    jb      .found
    cmp     length.d, LONGEST_CODE
    jb      .next_bit
    mov     rax, INFLATE_BAD_CODE
    jmp     .done

    ; The rank is now negative, and counts back from the last code of this length.
.found:
    add     rank, covered
    movzx   eax, word [code + huffman.symbols + rank * 2]
.done:
    add     [rdi + inflater.position], length
    ret
endproc

; inflate_make_code: make a code from its lengths.
;   in:    rdi = huffman*; rsi = a byte for each symbol, 0 if it has no code; rdx = their count
;   out:   rax = 0
;   fails: rax = INFLATE_BAD_BLOCK, if there are too many codes or too few
proc inflate_make_code
    alias   code,    rdi
    alias   lengths, rsi
    alias   total,   rdx
    alias   symbol,  r8
    alias   length,  r9
    alias   unused,  r10    ; patterns of this length that begin with no code
    alias   covered, r11    ; the codes of at most this length
    frame   2 * (LONGEST_CODE + 1)      ; for each length, the place of its next symbol

    pxor    xmm0, xmm0
    movups  [code + huffman.counts], xmm0
    movups  [code + huffman.counts + 16], xmm0
    xor     symbol.d, symbol.d
.count:
    movzx   length.d, byte [lengths + symbol]
    test    length.d, length.d
    jz      .counted
    inc     word [code + huffman.counts + length * 2]
.counted:
    inc     symbol.d
    cmp     symbol, total
    jb      .count

    xor     length.d, length.d
    xor     covered.d, covered.d
    mov     unused.d, 1
.next_length:
    inc     length.d
    mov     [rsp + length * 2], covered.w
    movzx   eax, word [code + huffman.counts + length * 2]
    add     covered.d, eax
    add     unused.d, unused.d
    sub     unused.d, eax
    jb      .wrong
    cmp     length.d, LONGEST_CODE
    jb      .next_length

    ; Patterns may be left over only if there is no code, or a single one of one bit.
    test    unused.d, unused.d
    jz      .sort
    cmp     covered.w, [code + huffman.counts + 2]
    jne     .wrong
.sort:
    xor     symbol.d, symbol.d
.place:
    movzx   length.d, byte [lengths + symbol]
    test    length.d, length.d
    jz      .placed
    movzx   eax, word [rsp + length * 2]
    inc     word [rsp + length * 2]
    mov     [code + huffman.symbols + rax * 2], symbol.w
.placed:
    inc     symbol.d
    cmp     symbol, total
    jb      .place
    xor     eax, eax
    restore
    ret

.wrong:
    mov     rax, INFLATE_BAD_BLOCK
    restore
    ret
endproc
