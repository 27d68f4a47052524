; The challenge's kernel for AVX2: the rows with long keys, one at a time, each
; in four vectors, so that no branch depends on a row's length.

%include "include/macros.inc"
%include "simd/challenge/stages.inc"

; The dwords of an entry's first vector that belong to the key.
KEY_HALF equ 0b1111_0000

; load_part VECTOR, PART: 32 bytes of the row as an entry. Expects its offset in
; rax, and its key size, negated, in rcx.
%macro load_part 2
    vmovdqu %1, [masks + rcx + %2 * 32]
    vpand   %1, %1, [images + rax + %2 * 32]
%endmacro

; A long key fills the first vector's second half, which thus needs no mask.
%macro load_long_row 0
    neg     rcx
    movzx   eax, word [self + batch.ends + row * 2]
    vpblendd ymm2, zero, [images + rax], KEY_HALF
    load_part ymm3, 1
    load_part ymm4, 2
    load_part ymm5, 3
%endmacro

%macro hash_long_row 0
    vpmaddwd ymm0, ymm2, [self + batch.seeds]
    vpmaddwd ymm1, ymm3, [self + batch.seeds + 32]
    vpaddd  ymm0, ymm0, ymm1
    vpmaddwd ymm1, ymm4, [self + batch.seeds + 64]
    vpaddd  ymm0, ymm0, ymm1
    vpmaddwd ymm1, ymm5, [self + batch.seeds + 96]
    vpaddd  ymm0, ymm0, ymm1
%endmacro

%macro compare_long_row 0
    vpxor   ymm2, ymm2, [found]
    vpblendd ymm2, zero, ymm2, KEY_HALF
    vpxor   ymm3, ymm3, [found + 32]
    vpxor   ymm4, ymm4, [found + 64]
    vpxor   ymm5, ymm5, [found + 96]
    vpor    ymm2, ymm2, ymm3
    vpor    ymm4, ymm4, ymm5
    vpor    ymm2, ymm2, ymm4
    vptest  ymm2, ymm2
%endmacro

; challenge_long_avx2: finish a batch whose short keys have been matched.
;   in:    rdi = batch*, with the bits of the counted rows in batch.left
;   out:   the entries, and batch.left
;   reads: 16 bytes before a row, and 112 from its start
proc challenge_long_avx2
    begin_long_rows
    alias   zero, ymm6

    ; A row is left if it is neither counted nor long. Long ones that fail follow.
    xor     count.d, count.d
    xor     row.d, row.d
.next_word:
    mov     ecx, row.d
    shr     ecx, 3
    mov     rax, [self + batch.is_long + rcx]
    or      [self + batch.left + rcx], rax
    not     qword [self + batch.left + rcx]
    popcnt  masks, rax
    add     masks.d, count.d

    ; Listing four at a time, needed or not, leaves fewer branches to guess.
.list_four:
    %rep 4
        tzcnt   rcx, rax
        blsr    rax, rax
        add     ecx, row.d
        mov     [self + batch.long_rows + count * 2], cx
        inc     count.d
    %endrep
    test    rax, rax
    jnz     .list_four
    mov     count.d, masks.d
    add     row.d, 64
    cmp     row.d, BATCH_ROWS
    jb      .next_word

    lea     masks, [challenge_key_mask - cached.key]
    vpxor   zero, zero, zero

%include "simd/challenge/long_loop.inc"
endproc
