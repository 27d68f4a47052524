; The challenge's kernel for AVX2: the rows with long keys, one at a time. long.inc has
; the method.
;
; A long key's first 16 bytes need no mask. The rest is taken in as many vectors as the
; batch's longest key needs. The entry's other bytes need not be compared, since the row's
; key ends with a semicolon, and a cached key has only one.

%include "include/macros.inc"
%include "simd/challenge/avx2.inc"
%include "simd/challenge/long.inc"

LISTS_OVERLONG equ 0

; The position in the key of each byte of an entry, from its second vector on.
section .rodata
align VECTOR, db 0
key_positions:
%assign number VECTOR - cached.key
%rep LONG_ENTRY_SIZE - VECTOR
    db      number
    %assign number number + 1
%endrep

; for_parts MACRO: load each further vector of the key into ymm1, padded with zeros as in
; avx2_keys.asm, and run MACRO with its offset in an entry.
%macro for_parts 1
    vpbroadcastb size, [self + batch.key_sizes + row]
    %assign %%offset VECTOR
    %rep LONG_ENTRY_SIZE / VECTOR - 1
        %if %%offset > VECTOR
            cmp     longest.d, %%offset - cached.key
            jbe     %%done
        %endif
        vpcmpgtb ymm1, size, [key_positions + %%offset - VECTOR]
        vpand   ymm1, ymm1, [images + rax + %%offset]
        %1      %%offset
        %assign %%offset %%offset + VECTOR
    %endrep
%%done:
%endmacro

%macro hash_part 1
    vpmaddwd ymm1, ymm1, [self + batch.seeds + %1]
    vpaddd  ymm0, ymm0, ymm1
%endmacro

%macro hash_long_row 0
    vpmaddwd xmm0, first_seeds, [images + rax + cached.key]
    for_parts hash_part
%endmacro

%macro compare_part 1
    vpxor   ymm1, ymm1, [found + %1]
    vpor    ymm0, ymm0, ymm1
%endmacro

%macro compare_long_row 0
    vmovdqu xmm0, [images + rax + cached.key]
    vpxor   xmm0, xmm0, [found + cached.key]
    for_parts compare_part
    vptest  ymm0, ymm0
%endmacro

; challenge_long_avx2: count the rows with long keys that are cached.
;   in:    rdi = batch*, after challenge_values_avx2; esi = the longest key's size
;   out:   the entries; in batch.left, also the rows with long keys that are not cached
;   reads: 112 bytes from a row's start
proc challenge_long_avx2
    begin_long_rows
    alias   first_seeds, xmm2
    alias   size,        ymm3

    xor     count.d, count.d
    xor     row.d, row.d
    lea     found, [self + batch.is_long]
.next_word:
    mov     rax, [found]
    mov     index.d, count.d
    popcnt  rcx, rax
    add     count.d, ecx

    ; Listing four rows at a time, needed or not, leaves fewer branches to guess.
.list_four:
    %assign number 0
    %rep 4
        tzcnt   rcx, rax
        add     ecx, row.d
        mov     [self + batch.long_rows + (index + number) * 2], cx
        blsr    rax, rax
        %assign number number + 1
    %endrep
    lea     index.d, [index + 4]
    jnz     .list_four
    add     found, 8
    add     row.d, 64
    cmp     row.d, BATCH_ROWS
    jb      .next_word

    vmovdqa first_seeds, [self + batch.seeds + cached.key]
    count_long_rows
endproc
