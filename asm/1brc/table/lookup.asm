; Finding keys in a hash map, by linear probing.
;
; In a sparse map, one loop compares each key of a batch with the entry in its
; first slot. In a larger one, a look-up waits for memory twice: for the slot, and then for
; the entry. The work is then split into short loops, in which the processor overlaps the
; waits of many keys:
;
;   1. Prefetch each key's slot, if the slots outgrow the second-level cache.
;   2. Choose its candidate by the tags in its bucket, and prefetch that.
;   3. Compare the key with its candidate's.
;
; None has a branch that depends on the key, but for one that is new or lies
; further on. A key that the comparison fails goes to map_find.
;
; While a cache stays in the second level, a kernel chooses four candidates at once. Beyond
; that it is slower: it asks for entries faster than they can come, and prefetches are dropped.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "1brc/table/map.inc"

VECTOR     equ 16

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
    alias   equal, r11                  ; the bytes that have been found equal

    mov     hash, rcx
    mov     index, rcx
    mov     tag, rcx
    mov     ecx, [self + map.shift]
    shr     index, cl
    and     index, [self + map.firsts]
    shr     tag, TAG_SHIFT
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

; The loops count in bytes of an array of quadwords, up to 0. So `arrays` is the batch, moved
; on by as many as come before the end.
HASHES  equ packed_keys.hashes
UNUSED  equ packed_keys.unused
ENTRIES equ key_batch.entries

; map_choose_candidates: the first two loops. A key gets the first entry that has its tag,
; or 0.
;   in:    rdi = map*; rsi = `arrays`; rdx = the first index; r8 = the last byte of an entry
;          that is compared
proc map_choose_candidates
    alias   arrays, rsi
    alias   index, rdx
    alias   reach, r8
    alias   slots, r9
    alias   firsts, r10
    alias   states, r11                 ; their distance from an entry
    alias   tag, rdi
    save    place

    mov     slots, [rdi + map.slots]
    mov     firsts, [rdi + map.firsts]
    mov     ecx, [rdi + map.shift]
    mov     states, [rdi + map.shape]
    mov     states, [states + shape.size]
    neg     states
    cmp     firsts, NEAR_SLOTS
    jb      .next_key
    mov     place, index
.next_slot:
    mov     rax, [arrays + HASHES + place]
    shr     rax, cl
    and     rax, firsts
    prefetcht0 [slots + rax * SLOT_SIZE]
    add     place, 8
    jnz     .next_slot

align 32
.next_key:
    mov     place, [arrays + HASHES + index]
    shr     place, cl
    and     place, firsts
    movzx   tag.d, word [arrays + HASHES + index + TAG_SHIFT / 8]
    choose_slot
    jne     .further
.chosen:
    shr     rax, TAG_BITS
    mov     [arrays + ENTRIES + index], rax
    cmovz   rax, arrays                 ; a prefetch of no page is slow
    prefetcht0 [rax + states]
    prefetcht0 [rax]
    prefetcht0 [rax + reach]
    add     index, 8
    jnz     .next_key
    restore
    ret

    ; If the bucket is full, the key may lie beyond it.
.further:
    test    rax, rax
    jz      .chosen
    add     place, BUCKET_SLOTS
.next_place:
    lea     rax, [firsts + BUCKET_SLOTS - 1]
    and     place, rax
    mov     rax, [slots + place * SLOT_SIZE]
    inc     place
    cmp     ax, tag.w
    je      .chosen
    test    rax, rax
    jnz     .next_place
    jmp     .chosen
endproc

; find_loop BYTES, DISTANCE, SPARSE: the loop that compares, for images of at most that size
; and that far apart. With the key "Oslo" and the candidate "Oslo", whatever follows each:
;
;   image      4 . . . O s l o . . .
;   candidate  4 . . . O s l o ? ? ?
;   equal      1 1 1 1 1 1 1 1 0 1 0
;   unused     0 0 0 0 0 0 0 0 1 1 1     together, all ones
%macro find_loop 3
align 32
.find_%1_%3:
    %if     %3
        mov     found, [arrays + HASHES + index]
        shr     found, cl
        mov     found, [slots + found * SLOT_SIZE]
        shr     found, TAG_BITS
    %else
        mov     found, [arrays + ENTRIES + index]
        test    found, found
    %endif
    jz      %%search
    %assign %%at 0
    %rep    %1 / VECTOR
        movdqu  xmm0, [found + entry.key_size + %%at]
        pcmpeqb xmm0, [images + index * (%2 / 8) + %%at]
        %if %%at == 0
            pmovmskb edx, xmm0
        %else
            pmovmskb esi, xmm0
            shl     rsi, %%at
            or      rdx, rsi
        %endif
        %assign %%at %%at + VECTOR
    %endrep
    or      rdx, [arrays + UNUSED + index]
    inc     rdx
    jnz     %%search
    %if     %3
    %%store:
        mov     [arrays + ENTRIES + index], found
    %endif
%%count:
    add     [found + entry.rows], weight
    add     index, 8
    jnz     .find_%1_%3
    jmp     .done

%%search:
    lea     rsi, [images + index * (%2 / 8)]
    invoke  map_find, self, &[rsi + IMAGE_HEAD], dword [rsi], [arrays + HASHES + index]
    %if     %3
        mov     slots, [self + map.slots]
        mov     ecx, [self + map.shift]
        jmp     %%store
    %else
        mov     [arrays + ENTRIES + index], found
        jmp     %%count
    %endif
%endmacro

; map_find_batch: find or make the entries of some keys of a batch, and add its weight to
; their rows.
;   in:    rdi = map*; rsi = key_batch*, hashed; rdx, rcx = the first key, and the
;          end, which is above it
;   out:   key_batch.entries; some after the end are overwritten
;   fails: with a message, without memory
proc map_find_batch
    alias   found, rax
    alias   slots, r8
    save    self=rdi, arrays, index, images, weight, class

    mov     weight, [rsi + key_batch.weight]
    mov     class, [rsi + key_batch.class]
    lea     arrays, [rsi + rcx * 8]
    sub     rdx, rcx
    lea     index, [rdx * 8]
    cmp     class, KEY_CLASSES
    je      .any_size
    image_size images, class
    imul    images, rcx
    add     images, [rsi + packed_keys.images]

    test    byte [self + map.firsts], 1
    jz      .large
    mov     ecx, [self + map.shift]
    mov     slots, [self + map.slots]
    offset_at rax, .sparse_loops, class
    jmp     rax
.large:
    cmp     qword [self + map.firsts], NEAR_SLOTS
    jae     .one_by_one
    cmp     qword [self + map.grain], CACHE_GRAIN
    jne     .one_by_one
    call    cpu_tier
    cmp     eax, TIER_AVX2
    jb      .one_by_one
    imul    rcx, index, -1
    shr     rcx, 3
    invoke  buckets_search_avx2, [self + map.slots], &[arrays + HASHES + index], \
            &[arrays + ENTRIES + index], rcx, [self + map.shift], [self + map.firsts]
    jmp     .compare
.one_by_one:
    imul    r8, class, KEY_STEP
    invoke  map_choose_candidates, self, arrays, index, rcx, &[r8 + entry.key_size + KEY_STEP - 1]
.compare:
    offset_at rax, .loops, class
    jmp     rax

    %assign sparse 0
    %rep    2
        find_loop 16, 16, sparse
        find_loop 32, 32, sparse
        find_loop 48, 64, sparse
        find_loop 64, 64, sparse
        %assign sparse sparse + 1
    %endrep

.any_size:
    alias   texts, r15                  ; moved on as `arrays` is
    mov     texts, [rsi + key_batch.texts]
    lea     images, [texts + text_list.sizes + rcx * 4]
    lea     texts, [texts + text_list.starts + rcx * 8]
.next_key:
    mov     rax, index
    sar     rax, 1
    invoke  map_find, self, [texts + index], dword [images + rax], [arrays + HASHES + index]
    mov     [arrays + ENTRIES + index], found
    add     [found + entry.rows], weight
    add     index, 8
    jnz     .next_key
.done:
    restore
    ret

section .rodata
.loops:        offsets .find_16_0, .find_32_0, .find_48_0, .find_64_0
.sparse_loops: offsets .find_16_1, .find_32_1, .find_48_1, .find_64_1
section .text
endproc
