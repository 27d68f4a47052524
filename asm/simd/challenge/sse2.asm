; The challenge's rows one at a time, with SSE2: parse, hash, find, count.
;
; These steps say plainly what the wider kernels do to many rows at once. They
; serve the rows that any kernel leaves, and in a loop they are the SSE2 kernel.

%use ifunc
%include "include/macros.inc"
%include "simd/challenge.inc"

SHORTEST_ROW equ 4      ; ";1.0"
VECTOR       equ 16

; Read from key_mask - N, this gives N bytes of ones and then zeros.
section .rodata
align 64, db 0
    times LONG_ENTRY_SIZE db 0xff
key_mask:
    times LONG_ENTRY_SIZE db 0

; challenge_aggregate_sse2: count the rows of a batch whose keys are cached.
;   in:    rdi = batch*
;   out:   the entries, and batch.left
;   reads: 16 bytes before the first row, and 128 after the last
proc challenge_aggregate_sse2
    save    self, row, addend, text, left
    frame   LONG_ENTRY_SIZE

    mov     self, rdi
    xor     row.d, row.d
.next_row:
    shr     left, 1
    movzx   text.d, word [self + batch.ends + row * 2]
    movzx   esi, word [self + batch.ends + row * 2 + 2]
    add     text, [self + batch.origin]
    inc     text
    add     rsi, [self + batch.origin]
    cmp     qword [self + batch.crlf], 0
    je      .parse
    dec     rsi
    cmp     byte [rsi], CR
    jne     .leave
.parse:
    invoke  challenge_parse, text, rsi
    test    eax, eax
    jz      .leave
    mov     addend.d, edx

    invoke  challenge_hash, self, text, eax, rsp
    mov     rdi, [self + batch.short_keys]
    cmp     edx, SHORT_ENTRY_SIZE
    cmovne  rdi, [self + batch.long_keys]
    invoke  challenge_find, rdi, eax, rsp, edx
    test    rax, rax
    jz      .leave
    invoke  challenge_count, rax, addend.d
.advance:
    inc     row.d
    test    row.d, 63
    jnz     .next_row
    mov     eax, row.d
    shr     eax, 3
    mov     [self + batch.left + rax - 8], left
    cmp     row.d, BATCH_ROWS
    jb      .next_row
    restore
    ret

.leave:
    bts     left, 63
    jmp     .advance
endproc

; challenge_parse: split a well-formed row into its key and its value.
;   in:    rdi = the row; rsi = its end, without CR or LF
;   out:   rax = the key's size; edx = the addend
;   fails: rax = 0 for any other row, or a key that no cache could hold
;   reads: 2 bytes before the row
proc challenge_parse
    alias   row,    rdi
    alias   cursor, rsi
    alias   tenths, rdx
    alias   digit,  rcx
    alias   is_there, rax       ; -1 or 0

    lea     rax, [row + SHORTEST_ROW]
    cmp     rax, cursor
    ja      .refuse
    movzx   tenths.d, byte [cursor - 1]
    sub     tenths.d, '0'
    cmp     tenths.d, 9
    ja      .refuse
    cmp     byte [cursor - 2], '.'
    jne     .refuse
    movzx   digit.d, byte [cursor - 3]
    sub     digit.d, '0'
    cmp     digit.d, 9
    ja      .refuse
    imul    digit.d, digit.d, 10
    add     tenths.d, digit.d
    sub     cursor, 3

    ; Whether tens and a minus are there is unpredictable, so neither branches. Where one
    ; is there, the comparison borrows, sbb gives -1, and the cursor steps back over it.
    movzx   digit.d, byte [cursor - 1]
    sub     digit.d, '1'
    cmp     digit.d, 9
    sbb     is_there, is_there
    add     cursor, is_there
    inc     digit.d
    and     digit.d, is_there.d
    imul    digit.d, digit.d, 100
    add     tenths.d, digit.d

    movzx   digit.d, byte [cursor - 1]
    sub     digit.d, '-'
    cmp     digit.d, 1
    sbb     is_there, is_there
    add     cursor, is_there
    xor     tenths.d, is_there.d
    sub     tenths.d, is_there.d
    shl     tenths.d, COUNT_BITS
    inc     tenths.d

    cmp     byte [cursor - 1], ';'
    jne     .refuse
    mov     rax, cursor
    sub     rax, row
    cmp     rax, LONG_KEY_SIZE
    ja      .refuse
    ret

.refuse:
    xor     eax, eax
    ret
endproc

; challenge_hash: lay a key out as an entry, and hash it.
;   in:    rdi = batch* with its seeds and short_key_size; rsi = key; rdx = its size, 1 to
;          LONG_KEY_SIZE; rcx = room for LONG_ENTRY_SIZE bytes
;   out:   eax = hash; edx = the size of the entry, of which only the key is set
;   reads: LONG_KEY_SIZE bytes from the start of the key
proc challenge_hash
    alias   self,       rdi
    alias   key,        rsi
    alias   entry_size, rdx
    alias   image,      rcx
    alias   mask,       r8
    alias   index,      rax
    alias   total,      xmm0

    lea     mask, [key_mask]
    sub     mask, rdx
    cmp     rdx, [self + batch.short_key_size]
    mov     entry_size.d, SHORT_ENTRY_SIZE
    mov     eax, LONG_ENTRY_SIZE
    cmova   entry_size.d, eax

    pxor    total, total
    lea     index.d, [entry_size - cached.key - VECTOR]
.next_vector:
    movdqu  xmm1, [key + index]
    movdqu  xmm2, [mask + index]
    pand    xmm1, xmm2
    movdqu  [image + cached.key + index], xmm1
    pmaddwd xmm1, [self + batch.seeds + cached.key + index]
    paddd   total, xmm1
    sub     index.d, VECTOR
    jnc     .next_vector

    ; Add the two halves, and then the two quarters that remain.
    pshufd  xmm1, total, 0b01_00_11_10
    paddd   total, xmm1
    pshufd  xmm1, total, 0b10_11_00_01
    paddd   total, xmm1
    movd    eax, total
    ret
endproc

; challenge_find: look at a key's one possible place in a cache.
;   in:    rdi = lookup*; esi = hash; rdx = the key as an entry; ecx = its size
;   out:   rax = cached*
;   fails: rax = 0 if another key is there, or none
proc challenge_find
    alias   self,   rdi
    alias   image,  rdx
    alias   size,   r8
    alias   place,  rsi
    alias   bucket, r9
    alias   equal,  xmm0

    mov     size.d, ecx
    split_hash self, bucket.d, place.d
    mov     rax, [self + lookup.displacements]
    movzx   eax, word [rax + bucket * 2]
    xor     place.d, eax

    mov     eax, size.d
    shr     eax, ilog2e(PLACE_SCALE)
    imul    eax, place.d
    add     rax, [self + lookup.entries]

    pcmpeqb equal, equal
.next_vector:
    sub     size.d, VECTOR
    movdqu  xmm1, [image + size]
    pcmpeqb xmm1, [rax + size]
    pand    equal, xmm1
    cmp     size.d, cached.key
    ja      .next_vector

    pmovmskb ecx, equal
    xor     esi, esi
    cmp     ecx, 0xffff
    cmovne  rax, rsi
    ret
endproc

; challenge_count: add a row to its entry.
;   in:    rdi = cached*; esi = the addend
;   out:   nothing
proc challenge_count
    movsxd  rsi, esi
    add     [rdi + cached.sum], rsi
    widen_limits rdi, esi, eax
    ret
endproc
