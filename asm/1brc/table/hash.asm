; The hash of keys, which simd/keys.inc defines. Its secrets are drawn anew for each run. After
; each 64 bytes of a key that no image holds, the sum is stirred.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "runtime/process.inc"
%include "1brc/table/hash.inc"
%include "1brc/table/key.inc"

%use ifunc

; The constants of the generator SplitMix64, which stretches the random bytes.
STRETCH_STEP equ 0x9e3779b97f4a7c15
STRETCH_MIX  equ 0xbf58476d1ce4e5b9

variable hash_secrets, secrets_size, CACHE_LINE

; From N bytes before keep_none on, these are N bytes of ones, and then zeros.
section .rodata
align CACHE_LINE, db 0
    times KEY_STEP db 0xff
keep_none:
    times KEY_STEP db 0
pack_kernels:  offsets keys_pack_sse2, keys_pack_avx2, keys_pack_avx2
short_kernels: offsets keys_pack_short_avx2, keys_pack_short_avx512

; hash_seed: draw the secrets.
proc hash_seed
    alias   state, rsi
    alias   salt, rdi
    alias   drawn, r8
    alias   blank, r9

    call    process_random
    mov     state, rax
    mov     salt, rdx
    lea     drawn, [hash_secrets]
    xor     blank.d, blank.d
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
    cmp     ecx, LONG_IMAGE
    je      .factor
    mov     [drawn + secrets.addends + rcx], rax
    mov     edx, eax
    shr     rax, 32
    imul    rax, rdx
    add     blank, rax
    mov     eax, ecx
    shr     eax, ilog2e(KEY_STEP)
    mov     [drawn + secrets.blanks + rax * 8], blank
    add     ecx, 8
    jmp     .next_secret
.factor:
    or      eax, 1
    mov     [drawn + secrets.factor], eax
    ret
endproc

; add_products: add those of the 16 bytes in xmm0 to `sum`.
%macro add_products 0
    paddd   xmm0, [drawn + secrets.addends + place]
    pshufd  xmm1, xmm0, 0b11_11_01_01
    pmuludq xmm0, xmm1
    paddq   sum, xmm0
%endmacro

; add_lanes: rax = the total of the lanes of `sum`.
%macro add_lanes 0
    pshufd  xmm0, sum, 0b11_10_11_10
    paddq   xmm0, sum
    movq    rax, xmm0
%endmacro

; hash_key: hash a key of any size.
;   in:    rdi = key; rsi = its size
;   out:   rax = the hash
;   reads: KEY_STEP bytes past the key
proc hash_key
    alias   cursor, rdi                 ; where the next 16 bytes of the image would lie
    alias   left, rsi                   ; of the image
    alias   drawn, r8
    alias   place, rdx                  ; of the next secrets
    alias   sum, xmm2

    movdqu  xmm0, [cursor]
    pslldq  xmm0, IMAGE_HEAD
    movd    xmm1, esi
    por     xmm0, xmm1
    sub     cursor, IMAGE_HEAD
    add     left, IMAGE_HEAD
    lea     drawn, [hash_secrets]
    xor     place.d, place.d
    pxor    sum, sum
    jmp     .check_end
.next_step:
    add_products
    add     cursor, KEY_STEP
    sub     left, KEY_STEP
    add     place.d, KEY_STEP
    and     place.d, LONG_IMAGE - 1
    jnz     .load
    add_lanes
    finish_hash rax, rcx, drawn
    movq    sum, rax
.load:
    movdqu  xmm0, [cursor]
.check_end:
    cmp     left, KEY_STEP
    ja      .next_step

    lea     rax, [keep_none]
    sub     rax, left
    movdqu  xmm1, [rax]
    pand    xmm0, xmm1
    add_products
    add_lanes
    shr     place.d, 1
    sub     rax, [drawn + secrets.blanks + place]
    finish_hash rax, rcx, drawn
    ret
endproc

; hash_open: give a batch its secrets and its room.
;   in:    rdi = key_batch*, which is kept
;   out:   eax = the tier in use
proc hash_open
    lea     rax, [hash_secrets]
    mov     [rdi + packed_keys.secrets], rax
    lea     rax, [rdi + key_batch.room + CACHE_LINE - 1]
    and     rax, -CACHE_LINE
    mov     [rdi + packed_keys.images], rax
    save    rdi
    call    cpu_tier
    restore
    ret
endproc

; hash_batch: pack and hash some keys.
;   in:    rdi = key_batch*, with its count; rsi = text_list*
;   reads: around each key, as hash.inc says
proc hash_batch
    save    batch=rdi, keys=rsi, index
    mov     [batch + key_batch.texts], keys
    invoke  keys_longest, &[keys + text_list.sizes], [batch + key_batch.count]
    add     eax, IMAGE_HEAD - 1
    shr     eax, ilog2e(KEY_STEP)
    cmp     eax, KEY_CLASSES
    jae     .any_size
    mov     [batch + key_batch.class], rax
    image_size index, rax
    invoke  hash_open, batch
    cmp     index, SHORT_IMAGE
    ja      .one_by_one
    cmp     eax, TIER_AVX2
    jb      .one_by_one
    offset_at rax, short_kernels - TIER_AVX2 * 4, rax
    invoke  rax, batch, &[batch + key_batch.texts], 1
.done:
    restore
    ret

.one_by_one:
    offset_at rax, pack_kernels, rax
    invoke  rax, batch, &[keys + text_list.starts], &[keys + text_list.sizes], index
    jmp     .done

.any_size:
    mov     qword [batch + key_batch.class], KEY_CLASSES
    mov     index, [batch + key_batch.count]
.next_key:
    dec     index
    js      .done
    invoke  hash_key, [keys + text_list.starts + index * 8], \
            dword [keys + text_list.sizes + index * 4]
    mov     [batch + key_batch.hashes + index * 8], rax
    jmp     .next_key
endproc

; hash_joined: join, pack and hash keys of several columns, if they are short.
;   in:    rdi = key_batch*, with its count; rsi = the text_list* of each column; rdx = their count
;   out:   eax = 0; or 1 if the caller must join them: they are long, a NUL is near, or AVX2 is lacking
;   reads: around each text, as hash.inc says
proc hash_joined
    save    batch=rdi, lists=rsi, count=rdx, left=rdx, size
    mov     size, IMAGE_HEAD - JOINT_SIZE
.next_list:
    mov     rdi, [lists + (left - 1) * 8]
    invoke  keys_longest, &[rdi + text_list.sizes], [batch + key_batch.count]
    lea     size, [size + rax + JOINT_SIZE]
    cmp     size, SHORT_IMAGE
    ja      .decline
    dec     left
    jnz     .next_list
    invoke  hash_open, batch
    sub     eax, TIER_AVX2
    jb      .decline
    mov     qword [batch + key_batch.class], 0
    offset_at rax, short_kernels, rax
    pass    batch, lists, count
    restore
    jmp     rax

.decline:
    mov     eax, 1
    restore
    ret
endproc

; keys_longest: find the largest of some sizes.
;   in:  rdi = their 32-bit sizes; rsi = how many, at least 1
;   out: rax = it, but at most 32,767
proc keys_longest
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
    ret
endproc
