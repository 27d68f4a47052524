; A block's header (RFC 1951, 3.2.3 to 3.2.7). One bit marks the last block, and two
; give the kind:
;
;   stored    from the next whole byte: the size, and its complement
;   fixed     nothing more; the RFC gives the codes
;   dynamic   three counts; the lengths of a small code; and, in that code, the lengths
;             of the codes for tokens and for distances, as one list

%include "include/macros.inc"
%include "simd/inflate/parts.inc"

KIND_FIXED   equ 1      ; 0 is stored
KIND_DYNAMIC equ 2

; A header's counts start from the least that it may have.
LEAST_TOKENS    equ 257
MOST_TOKENS     equ 286
LEAST_DISTANCES equ 1
MOST_DISTANCES  equ 30
LEAST_SMALL     equ 4
SMALL_SYMBOLS   equ 19

; The symbols of the small code before this one are lengths. This one repeats the last
; length, and the two after it repeat 0.
REPEAT_LAST equ 16

struc repeat
    .extra_bits: resb 1
    .least:      resb 1
endstruc

section .rodata
repeats:
    db      2, 3
    db      3, 3
    db      7, 11

; The order in which a header lists the lengths of the small code.
small_order:
    db      16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15

fixed_lengths:
    times 144 db 8
    times 112 db 9
    times 24  db 7
    times 8   db 8
    times DISTANCE_SYMBOLS db 5

; inflate_header: read a block's header.
;   in:    rdi = inflater*
;   out:   rax = 0
;   fails: rax = INFLATE_BAD_BLOCK
proc inflate_header
    save    self=rdi

    invoke  inflate_bits, self, 1
    mov     [self + inflater.is_last], eax
    invoke  inflate_bits, self, 2
    pass    self
    restore
    cmp     eax, KIND_FIXED
    jb      inflate_stored_header
    je      inflate_fixed_header
    cmp     eax, KIND_DYNAMIC
    je      inflate_dynamic_header
    mov     rax, INFLATE_BAD_BLOCK
    ret
endproc

; inflate_stored_header: read the size of a stored block.
;   in:    as inflate_header
proc inflate_stored_header
    save    self=rdi

    mov     qword [self + inflater.phase], PHASE_STORED
    pass_to_byte self
    invoke  inflate_bits, self, 16
    mov     [self + inflater.stored_left], rax
    invoke  inflate_bits, self, 16
    not     ax
    sub     rax, [self + inflater.stored_left]
    mov     rdx, INFLATE_BAD_BLOCK
    cmovnz  rax, rdx
    restore
    ret
endproc

; inflate_fixed_header: take the fixed codes. A writer that flushes every line makes
; many such blocks in a row, so they are kept from one to the next.
;   in:    as inflate_header
proc inflate_fixed_header
    mov     qword [rdi + inflater.phase], PHASE_TOKENS
    xor     eax, eax
    bts     dword [rdi + inflater.has_fixed], 0
    pass    rdi, &[fixed_lengths], TOKEN_SYMBOLS, DISTANCE_SYMBOLS
    jnc     inflate_take_codes
    ret
endproc

; inflate_dynamic_header: read a block's own codes.
;   in:    as inflate_header
proc inflate_dynamic_header
    save    self=rdi, tokens, distances
    frame   MOST_TOKENS + MOST_DISTANCES

    mov     qword [self + inflater.phase], PHASE_TOKENS
    mov     dword [self + inflater.has_fixed], 0
    invoke  inflate_bits, self, 5
    lea     tokens, [rax + LEAST_TOKENS]
    invoke  inflate_bits, self, 5
    lea     distances, [rax + LEAST_DISTANCES]
    cmp     tokens, MOST_TOKENS
    ja      .wrong
    cmp     distances, MOST_DISTANCES
    ja      .wrong

    ; The small code is spent before the code for distances is made, so it borrows that place.
    invoke  inflate_small_code, self, &[self + inflater.distance_code]
    test    rax, rax
    js      .wrong
    invoke  inflate_lengths, self, &[self + inflater.distance_code], rsp, &[tokens + distances]
    test    rax, rax
    js      .wrong
    cmp     byte [rsp + END_OF_BLOCK], 0
    je      .wrong
    invoke  inflate_take_codes, self, rsp, tokens, distances
    restore
    ret

.wrong:
    mov     rax, INFLATE_BAD_BLOCK
    restore
    ret
endproc

; inflate_small_code: read the code in which the other codes' lengths are written.
;   in:    rdi = inflater*; rsi = huffman*, for the code
;   out:   rax = 0
;   fails: rax = INFLATE_BAD_BLOCK
proc inflate_small_code
    save    self=rdi, code=rsi, listed, index
    frame   SMALL_SYMBOLS

    invoke  inflate_bits, self, 4
    lea     listed, [rax + LEAST_SMALL]
    xor     index.d, index.d
.next_length:
    xor     eax, eax
    cmp     index, listed
    jae     .store
    invoke  inflate_bits, self, 3
.store:
    lea     rdx, [small_order]
    movzx   edx, byte [rdx + index]
    mov     [rsp + rdx], al
    inc     index
    cmp     index, SMALL_SYMBOLS
    jb      .next_length
    invoke  inflate_make_code, code, rsp, SMALL_SYMBOLS
    restore
    ret
endproc

; inflate_lengths: read a list of lengths.
;   in:    rdi = inflater*; rsi = the small code; rdx = room for the list; rcx = its size
;   out:   rax = 0
;   fails: rax is negative
proc inflate_lengths
    save    self=rdi, code=rsi, list=rdx, left=rcx, cursor=rdx, symbol

.next_symbol:
    invoke  inflate_symbol, self, code
    test    rax, rax
    js      .done
    cmp     eax, REPEAT_LAST
    jae     .repeat
    mov     [cursor], al
    inc     cursor
    dec     left
.check:
    jnz     .next_symbol
    xor     eax, eax
.done:
    restore
    ret

.repeat:
    mov     symbol, rax
    lea     rdx, [repeats - REPEAT_LAST * repeat_size]
    invoke  inflate_bits, self, byte [rdx + symbol * repeat_size + repeat.extra_bits]
    lea     rdx, [repeats - REPEAT_LAST * repeat_size]
    movzx   ecx, byte [rdx + symbol * repeat_size + repeat.least]
    add     ecx, eax
    xor     eax, eax
    cmp     symbol, REPEAT_LAST
    jne     .fill
    cmp     cursor, list
    je      .wrong
    mov     al, [cursor - 1]
.fill:
    sub     left, rcx
    jb      .wrong
    mov     rdi, cursor
    rep stosb
    mov     cursor, rdi
    jmp     .check

.wrong:
    mov     rax, INFLATE_BAD_BLOCK
    jmp     .done
endproc

; inflate_take_codes: make a block's two codes, and their tables.
;   in:    rdi = inflater*; rsi = the list of lengths; rdx = how many are for tokens;
;          rcx = how many follow for distances
;   out:   rax = 0
;   fails: rax = INFLATE_BAD_BLOCK
proc inflate_take_codes
    save    self=rdi, list=rsi, tokens=rdx, distances=rcx

    invoke  inflate_make_code, &[self + inflater.token_code], list, tokens
    test    rax, rax
    js      .done
    invoke  inflate_make_code, &[self + inflater.distance_code], &[list + tokens], distances
    test    rax, rax
    js      .done
    invoke  inflate_make_tables, self
    xor     eax, eax
.done:
    restore
    ret
endproc
