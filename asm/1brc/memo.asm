; The room of the memo that memo.inc describes. deal.asm does the look-ups.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/dialect.inc"
%include "1brc/memo.inc"

; Only the pages of slots in use are ever touched.
MEMO_SIZE equ 32 * KIB * memo_slot_size

; A smaller chunk would not pay for its page faults.
WORTHWHILE equ 16 * KIB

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
