; Searching buckets for tags, without a branch that depends on a key.

%include "include/macros.inc"
%include "simd/buckets.inc"

LANES equ 4

; take_if_tagged SLOTS: put those of four slots that have their key's tag into `chosen`.
%macro take_if_tagged 1
    vpcmpeqw ymm5, tags, %1
    vpsllq  ymm5, ymm5, 64 - TAG_BITS
    vblendvpd chosen, chosen, %1, ymm5
%endmacro

; buckets_search_avx2: search for four keys at once. Their buckets are loaded whole, and
; transposed, so that each vector has one slot of each. It serves AVX-512 too.
;   in:    as buckets.inc says
proc buckets_search_avx2
    alias   slots,  rdi
    alias   hashes, rsi
    alias   found,  rdx
    alias   start,  rcx                 ; the index counts up to 0, and the arrays are moved to suit
    alias   shift,  r8
    alias   firsts, r9
    alias   index,  r10
    alias   chosen, ymm4
    alias   tags,   ymm8                ; in the low word of each lane
    lea     hashes, [hashes + start * 8]
    lea     found, [found + start * 8]
    neg     start
    vmovq   xmm1, shift
    vmovq   xmm2, firsts
    vpbroadcastq ymm2, xmm2
    mov     index, start
.next_places:
    vmovdqu ymm0, [hashes + index * 8]
    vpsrlq  ymm0, ymm0, xmm1
    vpand   ymm0, ymm0, ymm2
    vmovdqu [found + index * 8], ymm0
    add     index, LANES
    js      .next_places
    mov     index, start

align 32
.next_keys:
    %assign key 0
    %rep    LANES
        mov     rax, [found + (index + key) * 8]
        vmovdqa ymm%[key], [slots + rax * SLOT_SIZE]
        %assign key key + 1
    %endrep
    vmovdqu tags, [hashes + index * 8 + TAG_SHIFT / 8]
    vpunpcklqdq ymm4, ymm0, ymm1
    vpunpckhqdq ymm5, ymm0, ymm1
    vpunpcklqdq ymm6, ymm2, ymm3
    vpunpckhqdq ymm7, ymm2, ymm3
    vinserti128 ymm0, ymm4, xmm6, 1
    vinserti128 ymm1, ymm5, xmm7, 1
    vperm2i128 ymm2, ymm4, ymm6, 0x31
    vperm2i128 ymm3, ymm5, ymm7, 0x31

    vpxor   chosen, chosen, chosen
    take_if_tagged ymm3
    take_if_tagged ymm2
    take_if_tagged ymm1
    take_if_tagged ymm0
    vpsrlq  chosen, chosen, TAG_BITS
    vmovdqu [found + index * 8], chosen
    add     index, LANES
    js      .next_keys

.next_addresses:
    %assign key 0
    %rep    LANES
        mov     rax, [found + (start + key) * 8]
        prefetcht0 [rax]
        %assign key key + 1
    %endrep
    add     start, LANES
    js      .next_addresses
    vzeroupper
    ret
endproc
