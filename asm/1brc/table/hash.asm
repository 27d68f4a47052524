; The hash of keys: 64 bits, from secrets that are drawn anew for each run.
;
; A key is read as 64-bit words, with zeros after its end. Each word is
; multiplied by a secret of its own, and the products are added in 128 bits:
;
;   sum  = word[0] * secret[0] + ... + word[7] * secret[7]
;   hash = fold((sum.low ^ mixer[0]) * ((sum.high + size) ^ mixer[1]))
;
; where fold XORs the two halves of a product. Whatever two different keys of up
; to 64 bytes are, only about one choice of secrets in 2^64 gives them the same
; sum, so nobody can write down keys that collide. Words of zeros add nothing,
; which lets a short key go through the loop for longer ones. After each 64 bytes
; of a longer key, the mixers' product takes the place of the sum.

%include "include/macros.inc"
%include "runtime/process.inc"
%include "1brc/table/hash.inc"

WORD_SIZE equ 8

struc secrets
    .factors: resb KEY_PADDING
    .mixers:  resq 2
endstruc

; The constants of the generator SplitMix64, which stretches the random bytes.
STRETCH_STEP equ 0x9e3779b97f4a7c15
STRETCH_MIX  equ 0xbf58476d1ce4e5b9

variable hash_secrets, secrets_size, CACHE_LINE

; From N bytes before keep_none on, these are N bytes of ones, and then zeros.
section .rodata
align CACHE_LINE, db 0
    times KEY_PADDING db 0xff
keep_none:
    times KEY_PADDING db 0

; add_product SECRET: add rax times the secret to high:low. Clobbers rdx.
%macro add_product 1
    mul     qword %1
    add     low, rax
    adc     high, rdx
%endmacro

; mix: multiply the halves of the sum, each after its mixer, into rdx:rax.
%macro mix 0
    mov     rax, [hash_secrets + secrets.mixers]
    xor     rax, low
    xor     high, [hash_secrets + secrets.mixers + WORD_SIZE]
    mul     high
%endmacro

; hash_seed: draw the secrets.
;   in:  nothing
proc hash_seed
    alias   state, rsi
    alias   salt,  rdi

    call    process_random
    mov     state, rax
    mov     salt, rdx
    lea     r8, [hash_secrets]
    xor     ecx, ecx
.next_secret:
    mov     rax, STRETCH_STEP
    add     state, rax
    mov     rax, STRETCH_MIX
    mul     state
    xor     rax, rdx
    xor     rax, salt
    mul     state
    xor     rax, rdx
    mov     [r8 + rcx], rax
    add     ecx, WORD_SIZE
    cmp     ecx, secrets_size
    jb      .next_secret
    ret
endproc

; hash_key: hash a key of any size.
;   in:    rdi = key; rsi = its size
;   out:   rax = the hash
;   reads: KEY_STEP bytes past the key
proc hash_key
    alias   cursor,  rdi
    alias   size,    rsi
    alias   left,    rcx
    alias   low,     r8
    alias   high,    r9
    alias   factors, r10
    alias   place,   r11                ; of the next word's factor

    mov     left, size
    xor     low.d, low.d
    xor     high.d, high.d
    lea     factors, [hash_secrets + secrets.factors]
    xor     place.d, place.d
    jmp     .check_end

.next_step:
    mov     rax, [cursor]
    add_product [factors + place]
    mov     rax, [cursor + WORD_SIZE]
    add_product [factors + place + WORD_SIZE]
    add     cursor, KEY_STEP
    sub     left, KEY_STEP
    add     place.d, KEY_STEP
    and     place.d, KEY_PADDING - 1
    jnz     .check_end
    mix
    mov     low, rax
    mov     high, rdx
.check_end:
    cmp     left, KEY_STEP
    ja      .next_step

    lea     rax, [keep_none]
    neg     left
    add     left, rax
    mov     rax, [cursor]
    and     rax, [left]
    add_product [factors + place]
    mov     rax, [cursor + WORD_SIZE]
    and     rax, [left + WORD_SIZE]
    add_product [factors + place + WORD_SIZE]
    add     high, size
    mix
    xor     rax, rdx
    ret
endproc

; hash_class BYTES: the loop of hash_batch for keys of at most that size.
%macro hash_class 1
align 16
.up_to_%1:
    mov     key, [starts + index * 8]
    mov     size.d, [sizes + index * 4]
    lea     mask, [keep_none]
    sub     mask, size
    mov     rax, [key]
    and     rax, [mask]
    mul     qword [hash_secrets + secrets.factors]
    mov     low, rax
    lea     high, [rdx + size]
    %assign %%at WORD_SIZE
    %rep %1 / WORD_SIZE - 1
        mov     rax, [key + %%at]
        and     rax, [mask + %%at]
        add_product [hash_secrets + secrets.factors + %%at]
        %assign %%at %%at + WORD_SIZE
    %endrep
    mix
    xor     rax, rdx
    mov     [batch + key_batch.hashes + index * 8], rax
    dec     index
    jns     .up_to_%1
    jmp     .done
%endmacro

; hash_batch: hash the keys of a batch, and find their class.
;   in:    rdi = key_batch*
;   reads: KEY_PADDING bytes past each key
proc hash_batch
    alias   batch,  rbx
    alias   starts, rbp
    alias   sizes,  r12
    alias   index,  r13
    alias   key,    rdi
    alias   size,   rsi
    alias   mask,   rcx
    alias   low,    r8
    alias   high,   r9
    save    batch, starts, sizes, index

    mov     batch, rdi
    mov     starts, [batch + key_batch.starts]
    mov     sizes, [batch + key_batch.sizes]
    mov     index, [batch + key_batch.count]
    mov     rdi, sizes
    mov     rsi, index
    call    hash_find_class
    mov     [batch + key_batch.class], rax
    dec     index
    offset_at rax, .loops, rax
    jmp     rax

    hash_class 16
    hash_class 32
    hash_class 48
    hash_class 64

.any_size:
    mov     key, [starts + index * 8]
    mov     size.d, [sizes + index * 4]
    call    hash_key
    mov     [batch + key_batch.hashes + index * 8], rax
    dec     index
    jns     .any_size
.done:
    restore
    ret

section .rodata
align 4, db 0
.loops:
    offsets .up_to_16, .up_to_32, .up_to_48, .up_to_64, .any_size
section .text
endproc

; hash_find_class: find the class of the longest among some keys.
;   in:  rdi = their 32-bit sizes; rsi = how many, at least 1
;   out: rax = the class
proc hash_find_class
    alias   sizes, rdi
    alias   left,  rsi
    alias   most,  xmm0

    ; Packing saturates the sizes at 32,767, and gives words, for which SSE2 has a maximum.
    pxor    most, most
    jmp     .check_eight
.next_eight:
    movdqu  xmm1, [sizes + left * 4]
    movdqu  xmm2, [sizes + left * 4 + 16]
    packssdw xmm1, xmm2
    pmaxsw  most, xmm1
.check_eight:
    sub     left, 8
    jae     .next_eight
    add     left, 8
    jz      .fold
.next_one:
    movd    xmm1, [sizes + (left - 1) * 4]
    packssdw xmm1, xmm1
    pmaxsw  most, xmm1
    dec     left
    jnz     .next_one

.fold:
    pshufd  xmm1, most, 0b01_00_11_10
    pmaxsw  most, xmm1
    pshuflw xmm1, most, 0b01_00_11_10
    pmaxsw  most, xmm1
    pshuflw xmm1, most, 0b10_11_00_01
    pmaxsw  most, xmm1
    pextrw  eax, most, 0
    sub     eax, 1
    adc     eax, 0                      ; the empty key is of the first class too
    shr     eax, 4
    mov     ecx, KEY_CLASSES
    cmp     eax, ecx
    cmova   eax, ecx
    ret
endproc
