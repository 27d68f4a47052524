; The room and the hash of the key_cache that key_cache.inc describes. aggregate.asm compares
; and fills its slots.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/parse/layout.inc"
%include "1brc/fields/key_cache.inc"

; Only the pages of slots in use are ever touched.
KEY_CACHE_LOG  equ 21
KEY_CACHE_SIZE equ 1 << KEY_CACHE_LOG

; A smaller chunk would not pay for its page faults.
WORTHWHILE equ 16 * KIB

; An odd number with no pattern in its bits, and the shift that makes the top
; bits of a product with it the offset of a slot.
HASH_FACTOR equ 0xd6e8feb86659fd93
HASH_SHIFT  equ 64 - KEY_CACHE_LOG

section .rodata
align CACHE_LINE, db 0
            times KEY_CACHE_TEXT_SIZE db 0
constant key_cache_filler
            times KEY_CACHE_TEXT_SIZE db 0xff

; key_cache_prepare: make a key_cache fit for a chunk of the file at hand.
;   in: rdi = key_cache*, rsi = the chunk's size
proc key_cache_prepare
    alias   self, rbx
    alias   size, rbp
    save    self, size

    mov     self, rdi
    mov     size, rsi
    movzx   eax, byte [the_layout + layout.challenge]
    shl     eax, 16
    or      rax, [the_layout + layout.delimiter]
    cmp     rax, [self + key_cache.dialect]
    jne     .forget
.current:
    cmp     qword [self + key_cache.pages], 0
    jne     .done
    cmp     size, WORTHWHILE
    jb      .done
    mov     edi, KEY_CACHE_SIZE
    call    memory_try
    test    rax, rax
    jz      .done
    mov     [self + key_cache.pages], rax
    mov     [self + key_cache.slots], rax
    mov     qword [self + key_cache.mask], KEY_CACHE_SIZE - key_cache_slot_size
.done:
    restore
    ret

    ; In another dialect, the same text may be another key.
.forget:
    push    rax
    mov     rdi, [self + key_cache.pages]
    mov     esi, KEY_CACHE_SIZE
    call    memory_release
    mov     rdi, self
    xor     eax, eax
    mov     ecx, key_cache_size
    rep stosb
    pop     qword [self + key_cache.dialect]
    lea     rax, [self + key_cache.lone]
    mov     [self + key_cache.slots], rax
    jmp     .current
endproc

; key_cache_locate: find the slot of each text, and start to fetch it.
;   in: rdi = key_cache*, rsi = texts, rdx = how many, above 0; rcx = room for their slots
proc key_cache_locate
    alias   text,   rsi
    alias   left,   rdx
    alias   result, rcx
    alias   factor, r8
    alias   mask,   r9
    alias   slots,  r10

    mov     factor, HASH_FACTOR
    mov     mask, [rdi + key_cache.mask]
    mov     slots, [rdi + key_cache.slots]
.next_text:
    mov     rax, [text]
    mov     rdi, [text + 16]
    imul    rax, factor
    imul    rdi, factor
    add     rax, [text + 8]
    add     rdi, [text + 24]
    rol     rdi, 29
    add     rax, rdi
    imul    rax, factor
    shr     rax, HASH_SHIFT
    and     rax, mask
    add     rax, slots
    prefetcht0 [rax]
    mov     [result], rax
    add     text, KEY_CACHE_TEXT_SIZE
    add     result, 8
    dec     left
    jnz     .next_text
    ret
endproc
