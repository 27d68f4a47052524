; The challenge's kernel for AVX-512: the rows with long keys.
;
; They are listed first, so that no branch depends on a row's length, and then
; taken one at a time, each in two masked vectors. A first pass finds and
; prefetches their entries, and a second compares and counts.

%include "include/macros.inc"
%include "simd/challenge_stages.inc"

%define low_bits(count) (((1 << ((count) / 2)) << ((count) - (count) / 2)) - 1)

section .rodata
align 64, db 0
row_numbers:
%assign number 0
%rep BATCH_ROWS
    dw      number
    %assign number number + 1
%endrep

; For each key size, a bit for each byte of an entry that the key takes.
key_bits:
%assign key_end cached.key
%rep LONG_KEY_SIZE + 1
    %if key_end < 64
        dq      low_bits(key_end) - low_bits(cached.key), 0
    %else
        dq      ~low_bits(cached.key), low_bits(key_end - 64)
    %endif
    %assign key_end key_end + 1
%endrep

; load_long_row: with `row` and its key size in ecx, load the key as an entry has
; it, and leave the masks of its bytes in k1 and k2. Clobbers rax and rcx.
%macro load_long_row 0
    add     ecx, ecx
    kmovq   k1, [masks + rcx * 8]
    kmovq   k2, [masks + rcx * 8 + 8]
    movzx   eax, word [self + batch.ends + row * 2]
    vmovdqu8 low{k1}{z}, [images + rax]
    vmovdqu8 high{k2}{z}, [images + rax + 64]
%endmacro

; challenge_long_avx512: finish a batch whose short keys have been matched.
;   in:    rdi = batch*, with the bits of the counted rows in batch.left
;   out:   the entries, and batch.left
;   reads: 16 bytes before a row, and 112 from its start
proc challenge_long_avx512
    begin_long_rows
    alias   low,        zmm2
    alias   high,       zmm3
    alias   low_seeds,  zmm4
    alias   high_seeds, zmm5

    ; A row is left if it is neither counted nor long. Long ones that fail follow.
    xor     count.d, count.d
    %assign first 0
    %rep BATCH_ROWS / 32
        mov     eax, [self + batch.is_long + first / 8]
        kmovd   k1, eax
        vmovdqa64 zmm0, [row_numbers + first * 2]
        vpcompressw zmm0{k1}, zmm0
        vmovdqu64 [self + batch.long_rows + count * 2], zmm0
        popcnt  ecx, eax
        add     count.d, ecx
        or      eax, [self + batch.left + first / 8]
        not     eax
        mov     [self + batch.left + first / 8], eax
        %assign first first + 32
    %endrep
    test    count.d, count.d
    jz      .done

    lea     masks, [key_bits]
    vmovdqa64 low_seeds, [self + batch.seeds]
    vmovdqa64 high_seeds, [self + batch.seeds + 64]
    mov     index.d, count.d
.next_hash:
    movzx   row.d, word [self + batch.long_rows + (index - 1) * 2]
    mov     ecx, [self + batch.key_sizes + row * 4]
    cmp     ecx, LONG_KEY_SIZE
    ja      .hashed
    load_long_row
    vpmaddwd zmm0, low, low_seeds
    vpdpwssd zmm0, high, high_seeds
    vextracti64x4 ymm1, zmm0, 1
    vpaddd  ymm0, ymm0, ymm1
    find_long_entry
    mov     [self + batch.long_entries + (index - 1) * 4], found.d
    prefetcht0 [entries + found]
    prefetcht0 [entries + found + CACHE_LINE]
.hashed:
    dec     index.d
    jnz     .next_hash

.next_match:
    movzx   row.d, word [self + batch.long_rows + (count - 1) * 2]
    mov     ecx, [self + batch.key_sizes + row * 4]
    cmp     ecx, LONG_KEY_SIZE
    ja      .leave
    load_long_row
    mov     found.d, [self + batch.long_entries + (count - 1) * 4]
    add     found, entries

    ; The row's key ends with a semicolon, and a stored key has only one.
    vpcmpneqb k1{k1}, low, [found]
    vpcmpneqb k2{k2}, high, [found + 64]
    kortestq k1, k2
    jnz     .leave
    movsxd  addend, dword [self + batch.addends + row * 4]
    add     [found + cached.sum], addend
    cmp     addend.d, [found + cached.least]
    jl      .new_limit
    cmp     addend.d, [found + cached.most]
    jg      .new_limit
.matched:
    dec     count.d
    jnz     .next_match
.done:
    vzeroupper
    restore
    ret

.new_limit:
    widen_limits found, addend.d, edx
    jmp     .matched

.leave:
    bts     [self + batch.left], row.d
    jmp     .matched
endproc
