; Finding a key: a hash table with linear probing, at most half full.
;
; A key is taken as blocks of 16 bytes, the last filled up with zeros. Each
; block costs one multiplication, of its two halves, each mixed with a secret
; that is drawn anew for every run. Nobody can therefore write down keys that
; collide. Most keys are a single block, and are compared in two registers.
;
; A slot holds an entry's address and a 16-bit tag from its hash, so a probe
; passes over other keys without touching their entries. arena.asm makes the
; entries and grows the slots, and batch.asm hides the wait for a large table.

%include "include/macros.inc"
%include "runtime/process.inc"
%include "1brc/table/arena.inc"

; An odd number with no pattern in its bits: 2^64 over the golden ratio.
HASH_SPREAD equ 0x9e3779b97f4a7c15

variable table_secrets, 16

section .rodata
align 32, db 0
; The block that starts N bytes before keep_none is a mask of N bytes.
            times KEY_BLOCK db 0xff
keep_none:  times KEY_BLOCK db 0

; load_tail LOW, HIGH, ADDRESS, SIZE: load SIZE bytes, at most a block, and zeros
; after them. Clobbers rax.
%macro load_tail 4
    lea     rax, [keep_none]
    sub     rax, %4
    mov     %1, [%3]
    mov     %2, [%3 + 8]
    and     %1, [rax]
    and     %2, [rax + 8]
%endmacro

; hash_block LOW, HIGH: mix a block into the hash in rdx. Clobbers rax.
%macro hash_block 2
    mov     rax, [table_secrets]
    xor     rax, %1
    xor     rdx, %2
    mul     rdx
    xor     rdx, rax
%endmacro

; hash_finish: turn the hash in rdx into 32 bits, all of which depend on all of
; it. Without this, some secrets would crowd keys that count up. Clobbers rax.
%macro hash_finish 0
    mov     rax, HASH_SPREAD
    imul    rdx, rax
    shr     rdx, 32
%endmacro

; table_seed: draw the secrets of the hash.
;   in:    nothing
;   out:   nothing
proc table_seed
    call    process_random
    mov     [table_secrets], rax
    mov     [table_secrets + 8], rdx
    ret
endproc

; table_hash: hash a key of any size.
;   in:    rsi = key; rdx = its size
;   out:   rdx = the hash; r8 = the size; r10:r9 = the last block; r11 = where that
;          starts in the key. rdi and rsi are kept
;   reads: as table_find
proc table_hash
    alias   key,  rsi
    alias   size, r8
    alias   low,  r9
    alias   high, r10
    alias   tail, r11
    alias   left, rcx

    mov     size, rdx
    mov     left, rdx
    mov     rdx, [table_secrets + 8]
    xor     tail.d, tail.d
    jmp     .check_end
.next_block:
    hash_block [key + tail], [key + tail + 8]
    add     tail, KEY_BLOCK
    sub     left, KEY_BLOCK
.check_end:
    cmp     left, KEY_BLOCK
    ja      .next_block
    load_tail low, high, key + tail, left
    hash_block low, high
    hash_finish
    ret
endproc

; table_find: find the entry of a key, or make one with no rows.
;   in:    rdi = table*, rsi = key, rdx = its size
;   out:   rax = entry*
;   fails: with a message and exit status 1, without memory
;   reads: up to TABLE_KEY_PADDING bytes after the key, which the caller provides
proc table_find
    alias   size,  r8
    alias   low,   r9
    alias   high,  r10
    alias   index, r11
    alias   hash,  rdx

    cmp     rdx, KEY_BLOCK
    ja      table_find_long
    mov     size, rdx
    load_tail low, high, rsi, size
    mov     hash, [table_secrets + 8]
    hash_block low, high
    hash_finish

    mov     index, hash
.probe:
    mov     rax, [rdi + table.slots]
    test    rax, rax
    jz      .absent
    and     index, [rdi + table.mask]
    mov     rax, [rax + index * SLOT_SIZE]
    slot_tag ecx, hash.d
    cmp     ax, cx
    jne     .other_tag
    shr     rax, SLOT_TAG_BITS
    jz      .absent
    cmp     low, [rax + entry.key]
    jne     .next_slot
    cmp     high, [rax + entry.key + 8]
    jne     .next_slot
    cmp     size.d, [rax + entry.key_size]
    jne     .next_slot
    ret

.other_tag:
    test    rax, rax
    jz      .absent
.next_slot:
    inc     index
    jmp     .probe
.absent:
    mov     ecx, hash.d
    mov     rdx, size
    jmp     arena_insert
endproc

; table_find_long: as table_find, for a key of more than one block.
;   in:    rdi = table*, rsi = key, rdx = its size
;   out:   rax = entry*
;   reads: as table_find
proc table_find_long
    alias   key,   rsi
    alias   size,  r8
    alias   low,   r9
    alias   high,  r10
    alias   index, r11
    alias   hash,  rdx
    alias   tail,  rbx                  ; where the last block starts in the key
    save    tail

    call    table_hash
    mov     tail, r11

    mov     index, hash
.probe:
    mov     rax, [rdi + table.slots]
    test    rax, rax
    jz      .absent
    and     index, [rdi + table.mask]
    mov     rax, [rax + index * SLOT_SIZE]
    slot_tag ecx, hash.d
    cmp     ax, cx
    jne     .other_tag
    shr     rax, SLOT_TAG_BITS
    jz      .absent
    cmp     size.d, [rax + entry.key_size]
    jne     .next_slot

    ; The differences of all blocks are gathered and tested once.
    pcmpeqb xmm0, xmm0
    mov     rcx, tail
.compare_next:
    movdqu  xmm1, [key + rcx - KEY_BLOCK]
    movdqu  xmm2, [rax + entry.key + rcx - KEY_BLOCK]
    pcmpeqb xmm1, xmm2
    pand    xmm0, xmm1
    sub     rcx, KEY_BLOCK
    jnz     .compare_next
    pmovmskb ecx, xmm0
    inc     cx
    jnz     .next_slot
    cmp     low, [rax + entry.key + tail]
    jne     .next_slot
    cmp     high, [rax + entry.key + tail + 8]
    jne     .next_slot
    restore
    ret

.other_tag:
    test    rax, rax
    jz      .absent
.next_slot:
    inc     index
    jmp     .probe
.absent:
    mov     ecx, hash.d
    mov     rdx, size
    restore
    jmp     arena_insert
endproc
