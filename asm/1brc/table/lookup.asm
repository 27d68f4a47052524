; Finding keys in a hash map, by linear probing.
;
; One look-up waits for memory twice: for the slot, and then for the entry. A
; batch is therefore looked up in two short loops, in which the processor
; overlaps the waits of many keys:
;
;   1. Choose each key's candidate by the tags of its first slots, and prefetch it.
;   2. Compare each key with its candidate's.
;
; Neither has a branch that depends on the key, but for one that is new or lies
; further from its first slot. That one goes to map_find.

%include "include/macros.inc"
%include "1brc/table/map.inc"

VECTOR equ 16

; The candidate of a key whose first slots have other tags. No key has its size.
section .rodata
align CACHE_LINE, db 0
no_entry:
    times entry.key db 0xff

; map_find: find the entry of a key, or make one with no rows.
;   in:    rdi = map*; rsi = key; rdx = its size; rcx = its hash
;   out:   rax = entry*
;   fails: with a message, without memory
;   reads: a vector past the key
proc map_find
    alias   self,  rdi
    alias   key,   rsi
    alias   size,  rdx
    alias   hash,  r8
    alias   index, r9
    alias   tag,   r10
    alias   equal, r11                  ; bytes that are known to be

    mov     hash, rcx
    mov     index, rcx
    mov     tag, rcx
    mov     ecx, [self + map.shift]
    shr     index, cl
    hash_tag tag
.next_slot:
    and     index, [self + map.mask]
    mov     rax, [self + map.slots]
    mov     rax, [rax + index * SLOT_SIZE]
    inc     index
    test    rax, rax
    jz      .absent
    cmp     ax, tag.w
    jne     .next_slot
    shr     rax, TAG_BITS
    cmp     size.d, [rax + entry.key_size]
    jne     .next_slot

    xor     equal.d, equal.d
.next_vector:
    movdqu  xmm0, [key + equal]
    movdqu  xmm1, [rax + entry.key + equal]
    pcmpeqb xmm0, xmm1
    pmovmskb ecx, xmm0
    not     ecx
    tzcnt   ecx, ecx
    add     equal, rcx
    cmp     equal, size
    jae     .done
    cmp     ecx, VECTOR
    je      .next_vector
    jmp     .next_slot
.done:
    ret

.absent:
    mov     rcx, hash
    jmp     map_insert
endproc

; map_choose_candidates: the first loop of map_find_batch.
;   in:  rdi = map*; rsi = key_batch*; rdx, rcx = the first key, and the end
proc map_choose_candidates
    alias   batch,  rsi
    alias   index,  rdx
    alias   limit,  r8
    alias   slots,  r9
    alias   mask,   r10
    alias   states, r11                 ; their distance from an entry
    alias   tag,    rdi
    alias   none,   rbp                 ; a slot that points at no_entry
    alias   reach,  r12                 ; from an entry to the last byte that is compared
    save    place, none, reach

    mov     limit, rcx
    mov     slots, [rdi + map.slots]
    mov     mask, [rdi + map.mask]
    mov     ecx, [rdi + map.shift]
    mov     rax, [rdi + map.shape]
    mov     states, [rax + shape.size]
    neg     states
    imul    reach, [batch + key_batch.class], KEY_STEP
    add     reach, entry.key + KEY_STEP - 1
    lea     none, [no_entry]
    shl     none, TAG_BITS
align 16
.next_key:
    mov     tag, [batch + key_batch.hashes + index * 8]
    mov     place, tag
    shr     place, cl
    and     place, mask
    hash_tag tag
    mov     rax, [slots + place * SLOT_SIZE]
    %assign probe 1
    %rep QUICK_PROBES - 1
        cmp     ax, tag.w
        cmovne  rax, [slots + (place + probe) * SLOT_SIZE]
        %assign probe probe + 1
    %endrep
    cmp     ax, tag.w
    cmovne  rax, none
    shr     rax, TAG_BITS
    prefetcht0 [rax + states]
    prefetcht0 [rax + entry.key]
    prefetcht0 [rax + reach]
    mov     [batch + key_batch.entries + index * 8], rax
    inc     index
    cmp     index, limit
    jb      .next_key
    restore
    ret
endproc

; compare_class BYTES: the second loop, for keys of at most that size. With the
; key "Oslo" and the candidate "Oslo", whatever follows each:
;
;   key        O s l o , 1 2 ...
;   candidate  O s l o ? ? ? ...
;   equal      1 1 1 1 0 1 0 ...   adding 1 carries to the first 0: 4 equal bytes
%macro compare_class 1
align 16
.up_to_%1:
    mov     found, [batch + key_batch.entries + index * 8]
    mov     key, [starts + index * 8]
    mov     size.d, [sizes + index * 4]
    cmp     size.d, [found + entry.key_size]
    jne     %%search
    %assign %%at 0
    %rep %1 / VECTOR
        movdqu  xmm0, [key + %%at]
        movdqu  xmm1, [found + entry.key + %%at]
        pcmpeqb xmm0, xmm1
        %if %%at == 0
            pmovmskb eax, xmm0
        %else
            pmovmskb ecx, xmm0
            shl     rcx, %%at
            or      rax, rcx
        %endif
        %assign %%at %%at + VECTOR
    %endrep
    inc     rax
    tzcnt   rax, rax                    ; an old CPU leaves 0 if all 64 are equal, and searches
    cmp     eax, size.d
    jb      %%search
%%advance:
    inc     index
    cmp     index, limit
    jb      .up_to_%1
    jmp     .done
%%search:
    search_key
    jmp     %%advance
%endmacro

; search_key: find the key at hand the long way.
%macro search_key 0
    invoke  map_find, self, rsi, rdx, [batch + key_batch.hashes + index * 8]
    mov     [batch + key_batch.entries + index * 8], rax
%endmacro

; map_find_batch: find or make the entries of some keys of a batch.
;   in:    rdi = map*; rsi = key_batch*, hashed; rdx, rcx = the first key, and the
;          end, which is above it
;   out:   key_batch.entries
;   fails: with a message, without memory
;   reads: KEY_PADDING bytes past each key
proc map_find_batch
    alias   key,   rsi
    alias   size,  rdx
    alias   found, r8
    save    self=rdi, batch=rsi, index=rdx, limit=rcx, starts, sizes

    mov     starts, [batch + key_batch.starts]
    mov     sizes, [batch + key_batch.sizes]
    call    map_choose_candidates
    mov     rax, [batch + key_batch.class]
    offset_at rax, .loops, rax
    jmp     rax

    compare_class 16
    compare_class 32
    compare_class 48
    compare_class 64

.any_size:
    mov     key, [starts + index * 8]
    mov     size.d, [sizes + index * 4]
    search_key
    inc     index
    cmp     index, limit
    jb      .any_size
.done:
    restore
    ret

section .rodata
align 4, db 0
.loops:
    offsets .up_to_16, .up_to_32, .up_to_48, .up_to_64, .any_size
section .text
endproc
