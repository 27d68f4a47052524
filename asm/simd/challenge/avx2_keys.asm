; The challenge's kernel for AVX2: short keys become hashes, and hashes become places.
;
; For the row "Oslo;-0.4", whose key has 5 bytes, a lane goes through these steps:
;
;   text      O  s  l  o  ;  -  0  .  4  \n R  o  m  e  ;  1
;   size      5  5  5  5  5  5  5  5  5  5  5  5  5  5  5  5
;   numbers   0  1  2  3  4  5  6  7  8  9  10 11 12 13 14 15
;   key       O  s  l  o  ;  0  0  0  0  0  0  0  0  0  0  0     kept where size > number
;
; A row without a short key has size 0, so its key is all zeros and its hash is 0. That
; leads to the scratch entry, and no later stage has to treat the row specially.

%include "include/macros.inc"
%include "simd/challenge/avx2.inc"

SECOND_LANES equ batch.key_ends - batch.keys

section .rodata
align VECTOR, db 0
byte_numbers: times 2 db 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
              times 2 db 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31

; For each vector of a step, a shuffle that fills its lanes with the sizes of their rows.
pick_sizes:
%assign number 0
%rep 4
    times 16 db number
    times 16 db number + 4
    %assign number number + 1
%endrep

; hash_lane VECTOR, FROM, NUMBERS, SEEDS, DESTINATION: load 16 bytes of each of the keys at
; offsets rax and r9, pad and store them, and multiply them by their seeds. Expects the sizes
; in ymm4, and clobbers ymm15.
%macro hash_lane 5
    vmovdqu xmm%1, [text + rax + %2]
    vinserti128 ymm%1, ymm%1, [text + r9 + %2], 1
    vpcmpgtb ymm15, ymm4, %3
    vpand   ymm%1, ymm%1, ymm15
    vmovdqa [%5], ymm%1
    vpmaddwd ymm%1, ymm%1, %4
%endmacro

; hash_pair KEY_SIZE, NUMBER, PICK: take the two keys of one vector of the step, and leave in
; that vector the four parts of each hash. Clobbers rax, r9, ymm4, ymm14 and ymm15.
%macro hash_pair 3
    movzx   eax, word [self + batch.ends + (row + %2) * 2]
    movzx   r9d, word [self + batch.ends + (row + %2 + 4) * 2]
    vpshufb ymm4, sizes, %3
    hash_lane %2, 0, numbers, seeds, keys + %2 * VECTOR
    %if %1 == TWO_LANES
        hash_lane 14, ONE_LANE, more_numbers, more_seeds, keys + SECOND_LANES + %2 * VECTOR
        vpaddd  ymm%2, ymm%2, ymm14
    %endif
%endmacro

; add_pairs A, B: in each lane, A = a0 + a1, a2 + a3, b0 + b1, b2 + b3. Clobbers ymm4.
%macro add_pairs 2
    vshufps ymm4, %1, %2, ODD_DWORDS
    vshufps %1, %1, %2, EVEN_DWORDS
    vpaddd  %1, %1, ymm4
%endmacro

; hash_rows KEY_SIZE: the loop, and the function's end.
%macro hash_rows 1
align 32
%%next_step:
    vpbroadcastq sizes, [self + batch.short_sizes + row]
    hash_pair %1, 0, ymm8
    hash_pair %1, 1, ymm9
    hash_pair %1, 2, ymm10
    hash_pair %1, 3, ymm11
    add_pairs ymm0, ymm1
    add_pairs ymm2, ymm3
    add_pairs ymm0, ymm2
    vmovdqa [self + batch.places + row * 4], ymm0
    prefetcht0 [ahead + row * KEYS_PREFETCH]
    add     keys, 4 * VECTOR
    add     row.d, STEP_ROWS
    cmp     row.d, BATCH_ROWS
    jb      %%next_step
    ret
%endmacro

; challenge_keys_avx2: pad and hash the short keys of a batch.
;   in:    rdi = batch* with its .short_sizes
;   out:   batch.keys and .key_ends; the hashes in batch.places
;   reads: 32 bytes after the last row
proc challenge_keys_avx2
    alias   self,         rdi
    alias   text,         rsi       ; plus an offset from batch.ends, the row after it
    alias   row,          rdx
    alias   keys,         rcx
    alias   ahead,        r8
    alias   sizes,        ymm5
    alias   numbers,      ymm6
    alias   seeds,        ymm7
    alias   more_numbers, ymm12     ; for the second lane
    alias   more_seeds,   ymm13

    mov     text, [self + batch.origin]
    inc     text
    lea     keys, [self + batch.keys]
    begin_prefetch VALUES_PREFETCH
    vmovdqa numbers, [byte_numbers]
    vbroadcasti128 seeds, [self + batch.seeds + cached.key]
    vmovdqa ymm8, [pick_sizes]
    vmovdqa ymm9, [pick_sizes + VECTOR]
    vmovdqa ymm10, [pick_sizes + 2 * VECTOR]
    vmovdqa ymm11, [pick_sizes + 3 * VECTOR]
    xor     row.d, row.d
    cmp     qword [self + batch.short_key_size], ONE_LANE
    jne     .two_lanes
    hash_rows ONE_LANE

.two_lanes:
    vmovdqa more_numbers, [byte_numbers + VECTOR]
    vbroadcasti128 more_seeds, [self + batch.seeds + cached.key + ONE_LANE]
    hash_rows TWO_LANES
endproc

; split_hashes: split_hash for the eight hashes at `cursor`.
%macro split_hashes 0
    vpmulld product, bucket_factor, [cursor]
    vpmulld homes, home_factor, [cursor]
    vpsrlvd buckets, product, bucket_shift
    vpsrlvd homes, homes, home_shift
    vpand   homes, homes, home_mask
%endmacro

; challenge_places_avx2: turn the hashes into places, or come as near as vectors can.
;   in:  rdi = batch*, with the hashes in .places
;   out: with FEW_BUCKETS, batch.places; otherwise the homes there, and batch.buckets
proc challenge_places_avx2
    alias   self,          rdi
    alias   keys,          rsi
    alias   limit,         rdx
    alias   cursor,        rcx
    alias   homes,         ymm0
    alias   buckets,       ymm1
    alias   product,       ymm2
    alias   bucket_factor, ymm4
    alias   bucket_shift,  ymm5
    alias   home_factor,   ymm6
    alias   home_shift,    ymm7
    alias   home_mask,     ymm8
    alias   first_eight,   ymm9     ; displacements
    alias   last_eight,    ymm10

    mov     keys, [self + batch.short_keys]
    vpbroadcastd bucket_factor, [keys + lookup.bucket_factor]
    vpbroadcastd bucket_shift, [keys + lookup.bucket_shift]
    vpbroadcastd home_factor, [keys + lookup.home_factor]
    vpbroadcastd home_shift, [keys + lookup.home_shift]
    vpbroadcastd home_mask, [keys + lookup.home_mask]
    lea     cursor, [self + batch.places]
    lea     limit, [cursor + BATCH_ROWS * 4]
    cmp     dword [keys + lookup.bucket_shift], FEW_BUCKETS_SHIFT
    jne     .many_buckets

    mov     rax, [keys + lookup.displacements]
    vpmovzxwd first_eight, [rax]
    vpmovzxwd last_eight, [rax + 8 * 2]
align 32
.few_buckets:
    ; vpermd reads a bucket's low three bits. Its fourth is still the sign of the product.
    split_hashes
    vpermd  ymm3, buckets, first_eight
    vpermd  buckets, buckets, last_eight
    vblendvps ymm3, ymm3, buckets, product
    vpxor   homes, homes, ymm3
    vmovdqa [cursor], homes
    add     cursor, VECTOR
    cmp     cursor, limit
    jb      .few_buckets
    ret

align 32
.many_buckets:
    split_hashes
    vmovdqa [cursor], homes
    vmovdqa [cursor + batch.buckets - batch.places], buckets
    add     cursor, VECTOR
    cmp     cursor, limit
    jb      .many_buckets

    ; The match looks LOOK_AHEAD rows past the end, and must find buckets that exist.
    vmovdqa [cursor + batch.buckets - batch.places], buckets
    ret
endproc
