; The hash of keys: 64 bits, from secrets that are drawn anew for each run.
;
; A key is read as 64-bit words, with zeros after its end. Each word gets a secret
; added, and each step of 16 bytes costs one multiplication, as in the NH hash of UMAC:
;
;   sum  = (word[0] + secret[0]) * (word[1] + secret[1]) + ...     in 128 bits
;   hash = the two halves of sum.low * (sum.high + size), XORed
;
; Whatever two different keys of one size up to 64 bytes are, only about one choice
; of secrets in 2^64 gives them the same sum, so nobody can write down keys that
; collide. What steps of zeros would add is subtracted, which lets a short key go
; through the loop for longer ones. After each 64 bytes of a longer key, the product
; of the sum's halves takes the place of the sum.

%include "include/macros.inc"
%include "runtime/process.inc"
%include "1brc/table/hash.inc"

WORD_SIZE equ 8

; For each word of a key a secret, and for each class what its steps after the first
; add to the sum of a key that has ended, in 128 bits.
struc secrets
    .addends: resb KEY_PADDING
    .padding: resb KEY_PADDING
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

; multiply_step: with a step's two words in rax and rdx, and its secrets at an
; address, leave their product in rdx:rax.
%macro multiply_step 1
    add     rax, [%1]
    add     rdx, [%1 + WORD_SIZE]
    mul     rdx
%endmacro

; load_step KEY, MASK: load two words into rax and rdx, and mask them.
%macro load_step 2
    mov     rax, [%1]
    mov     rdx, [%1 + WORD_SIZE]
    and     rax, [%2]
    and     rdx, [%2 + WORD_SIZE]
%endmacro

; hash_finish SIZE: turn the sum in rdx:rax into the hash in rax. Clobbers rdx.
%macro hash_finish 1
    add     rdx, %1
    mul     rdx
    xor     rax, rdx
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
    cmp     ecx, KEY_PADDING
    jb      .next_secret

    xor     esi, esi
    xor     edi, edi
    mov     ecx, KEY_STEP
.next_class:
    xor     eax, eax
    xor     edx, edx
    multiply_step r8 + secrets.addends + rcx
    add     rsi, rax
    adc     rdi, rdx
    mov     [r8 + secrets.padding + rcx], rsi
    mov     [r8 + secrets.padding + rcx + WORD_SIZE], rdi
    add     ecx, KEY_STEP
    cmp     ecx, KEY_PADDING
    jb      .next_class
    ret
endproc

; hash_key: hash a key of any size.
;   in:    rdi = key; rsi = its size
;   out:   rax = the hash
;   reads: KEY_STEP bytes past the key
proc hash_key
    alias   cursor, rdi
    alias   size,   rsi
    alias   left,   rcx
    alias   low,    r8
    alias   high,   r9
    alias   base,   r10
    alias   place,  r11                 ; of the next step's secrets

    mov     left, size
    xor     low.d, low.d
    xor     high.d, high.d
    lea     base, [hash_secrets]
    xor     place.d, place.d
    jmp     .check_end

.next_step:
    mov     rax, [cursor]
    mov     rdx, [cursor + WORD_SIZE]
    multiply_step base + secrets.addends + place
    add     low, rax
    adc     high, rdx
    add     cursor, KEY_STEP
    sub     left, KEY_STEP
    add     place.d, KEY_STEP
    and     place.d, KEY_PADDING - 1
    jnz     .check_end
    mov     rax, low
    mul     high
    mov     low, rax
    mov     high, rdx
.check_end:
    cmp     left, KEY_STEP
    ja      .next_step

    lea     rax, [keep_none]
    neg     left
    add     left, rax
    load_step cursor, left
    multiply_step base + secrets.addends + place
    add     rax, low
    adc     rdx, high
    sub     rax, [base + secrets.padding + place]
    sbb     rdx, [base + secrets.padding + place + WORD_SIZE]
    hash_finish size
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
    %assign %%at 0
    %rep %1 / KEY_STEP
        %if %%at > 0
            mov     low, rax
            mov     high, rdx
        %endif
        load_step key + %%at, mask + %%at
        multiply_step hash_secrets + secrets.addends + %%at
        %if %%at > 0
            add     rax, low
            adc     rdx, high
        %endif
        %assign %%at %%at + KEY_STEP
    %endrep
    %if %1 > KEY_STEP
        sub     rax, [hash_secrets + secrets.padding + %1 - KEY_STEP]
        sbb     rdx, [hash_secrets + secrets.padding + %1 - KEY_STEP + WORD_SIZE]
    %endif
    hash_finish size
    mov     [batch + key_batch.hashes + index * 8], rax
    shr     rax, cl
    prefetcht0 [slots + rax * 8]
    dec     index
    jns     .up_to_%1
    jmp     .done
%endmacro

; hash_batch: hash the keys of a batch, and prefetch their slots meanwhile.
;   in:    rdi = key_batch*; rsi = slots of 8 bytes; edx = the shift
;          that turns a hash into a slot's index
;   reads: KEY_PADDING bytes past each key
proc hash_batch
    alias   key,   rdi
    alias   size,  rsi
    alias   mask,  r10
    alias   slots, r11
    alias   low,   r8
    alias   high,  r9
    save    batch=rdi, starts, sizes, index

    mov     starts, [batch + key_batch.starts]
    mov     sizes, [batch + key_batch.sizes]
    mov     index, [batch + key_batch.count]
    push    rsi
    push    rdx
    call    keys_classify
    pop     rcx
    mov     rax, [batch + key_batch.class]
    dec     index
    offset_at rax, .loops, rax
    pop     slots
    jmp     rax

    hash_class 16
    hash_class 32
    hash_class 48
    hash_class 64

.any_size:
    invoke  hash_key, [starts + index * 8], dword [sizes + index * 4]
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
