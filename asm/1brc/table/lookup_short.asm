; Looking up short keys in a small cache, the commonest case. Nothing waits for
; memory there, so one loop hashes, probes and compares, with the key in two
; registers all the way. lookup.asm has the general method.

%include "include/macros.inc"
%include "1brc/table/map.inc"

; For each size of a key from 0 to 16, the mask of its first word, and that of its second.
section .rodata
align CACHE_LINE, db 0
first_masks:
%assign bytes 0
%rep KEY_STEP + 1
    dq      bytes >= 8 ? -1 : (1 << 8 * (bytes & 7)) - 1
    %assign bytes bytes + 1
%endrep
second_masks:
%assign bytes 0
%rep KEY_STEP + 1
    dq      bytes == 16 ? -1 : bytes < 8 ? 0 : (1 << 8 * (bytes & 7)) - 1
    %assign bytes bytes + 1
%endrep

; map_find_short: find or make the entries of a batch of keys of up to 16 bytes.
;   in:    rdi = map* of a cache; rsi = key_batch*
;   out:   key_batch.entries
;   fails: with a message, without memory
;   reads: KEY_STEP bytes past each key
proc map_find_short
    alias   starts,  rbx                ; these three point at their arrays' ends
    alias   sizes,   rbp
    alias   entries, r12
    alias   index,   r13                ; from minus the count up to 0
    alias   masks,   r14
    alias   self,    r15
    alias   key,     rsi
    alias   size,    rdi
    alias   first,   r8
    alias   second,  r9
    alias   slots,   r10
    alias   found,   r11
    save    starts, sizes, entries, index, masks, self

    mov     self, rdi
    mov     index, [rsi + key_batch.count]
    mov     starts, [rsi + key_batch.starts]
    mov     sizes, [rsi + key_batch.sizes]
    lea     starts, [starts + index * 8]
    lea     sizes, [sizes + index * 4]
    lea     entries, [rsi + key_batch.entries + index * 8]
    neg     index
    lea     masks, [first_masks]
.load_map:
    mov     slots, [self + map.slots]
    mov     ecx, [self + map.shift]

align 32
.next_key:
    mov     key, [starts + index * 8]
    mov     size.d, [sizes + index * 4]
    mov     first, [key]
    mov     second, [key + 8]
    and     first, [masks + size * 8]
    and     second, [masks + second_masks - first_masks + size * 8]
    mov     rax, [hash_secrets + secrets.addends]
    mov     rdx, [hash_secrets + secrets.addends + 8]
    add     rax, first
    add     rdx, second
    mul     rdx
    hash_finish size

    mov     rdx, rax
    shr     rdx, cl
    hash_tag rax
    mov     found, [slots + rdx * SLOT_SIZE]
    %assign probe 1
    %rep QUICK_PROBES - 1
        cmp     found.w, ax
        cmovne  found, [slots + (rdx + probe) * SLOT_SIZE]
        %assign probe probe + 1
    %endrep
    cmp     found.w, ax
    jne     .search
    shr     found, TAG_BITS
    cmp     size.d, [found + entry.key_size]
    jne     .search
    cmp     first, [found + entry.key]
    jne     .search
    cmp     second, [found + entry.key + 8]
    jne     .search
    mov     [entries + index * 8], found
    inc     index
    jnz     .next_key
.done:
    restore
    ret

.search:
    xchg    key, size                   ; into the registers of hash_key's arguments
    call    hash_key
    mov     rdi, self
    mov     rsi, [starts + index * 8]
    mov     edx, [sizes + index * 4]
    mov     rcx, rax
    call    map_find
    mov     [entries + index * 8], rax
    inc     index
    jnz     .load_map
    jmp     .done
endproc
