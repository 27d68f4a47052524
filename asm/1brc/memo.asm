; The room and the hash of the memo that memo.inc describes. deal.asm compares
; and fills its slots.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/dialect.inc"
%include "1brc/memo.inc"

; Only the pages of slots in use are ever touched.
MEMO_LOG  equ 21
MEMO_SIZE equ 1 << MEMO_LOG

; A smaller chunk would not pay for its page faults.
WORTHWHILE equ 16 * KIB

; An odd number with no pattern in its bits, and the shift that makes the top
; bits of a product with it the offset of a slot.
HASH_FACTOR equ 0xd6e8feb86659fd93
HASH_SHIFT  equ 64 - MEMO_LOG

section .rodata
align CACHE_LINE, db 0
            times MEMO_TEXT_SIZE db 0
constant memo_filler
            times MEMO_TEXT_SIZE db 0xff

; memo_prepare: make a memo fit for a chunk of the file at hand.
;   in: rdi = memo*, rsi = the chunk's size
proc memo_prepare
    alias   self, rbx
    alias   size, rbp
    save    self, size

    mov     self, rdi
    mov     size, rsi
    movzx   eax, byte [dialect_challenge]
    shl     eax, 16
    or      rax, [dialect_delimiter]
    cmp     rax, [self + memo.dialect]
    jne     .forget
.current:
    cmp     qword [self + memo.pages], 0
    jne     .done
    cmp     size, WORTHWHILE
    jb      .done
    mov     edi, MEMO_SIZE
    call    memory_try
    test    rax, rax
    jz      .done
    mov     [self + memo.pages], rax
    mov     [self + memo.slots], rax
    mov     qword [self + memo.mask], MEMO_SIZE - memo_slot_size
.done:
    restore
    ret

    ; In another dialect, the same text may be another key.
.forget:
    push    rax
    mov     rdi, [self + memo.pages]
    mov     esi, MEMO_SIZE
    call    memory_release
    mov     rdi, self
    xor     eax, eax
    mov     ecx, memo_size
    rep stosb
    pop     qword [self + memo.dialect]
    lea     rax, [self + memo.lone]
    mov     [self + memo.slots], rax
    jmp     .current
endproc

; memo_locate: find the slot of each text, and start to fetch it.
;   in: rdi = memo*, rsi = texts, rdx = how many, above 0; rcx = room for their slots
proc memo_locate
    alias   text,   rsi
    alias   left,   rdx
    alias   result, rcx
    alias   factor, r8
    alias   mask,   r9
    alias   slots,  r10

    mov     factor, HASH_FACTOR
    mov     mask, [rdi + memo.mask]
    mov     slots, [rdi + memo.slots]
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
    add     text, MEMO_TEXT_SIZE
    add     result, 8
    dec     left
    jnz     .next_text
    ret
endproc
