; The challenge's kernel for AVX-512: the rows with long keys, one at a time, each in two
; masked vectors. long.inc has the method.

%include "include/macros.inc"
%include "simd/challenge.inc"
%include "simd/challenge/long.inc"

LISTS_OVERLONG equ 1

%define low_bits(count) (((1 << ((count) / 2)) << ((count) - (count) / 2)) - 1)

section .rodata
align 64, db 0
row_numbers:
%assign number 0
%rep BATCH_ROWS
    dw      number
    %assign number number + 1
%endrep

; For each size of name, a bit for each byte of an entry that its key takes. For 49 bytes
; those are bits 16 to 63 of the first quadword, and bits 0 and 1 of the second.
key_bits:
%assign key_end cached.key + 1
%rep LONG_KEY_SIZE
    %if key_end < 64
        dq      low_bits(key_end) - low_bits(cached.key), 0
    %else
        dq      ~low_bits(cached.key), low_bits(key_end - 64)
    %endif
    %assign key_end key_end + 1
%endrep

; load_long_row: load the key as an entry has it, and leave the masks of its bytes in k1
; and k2. Clobbers rcx.
%macro load_long_row 0
    mov     ecx, [self + batch.name_sizes + row * 4]
    add     ecx, ecx
    kmovq   k1, [masks + rcx * 8]
    kmovq   k2, [masks + rcx * 8 + 8]
    vmovdqu8 low{k1}{z}, [images + rax]
    vmovdqu8 high{k2}{z}, [images + rax + 64]
%endmacro

%macro hash_long_row 0
    load_long_row
    vpmaddwd zmm0, low, low_seeds
    vpdpwssd zmm0, high, high_seeds
    vextracti64x4 ymm1, zmm0, 1
    vpaddd  ymm0, ymm0, ymm1
%endmacro

; The row's key ends with a semicolon, and a stored key has only one. So the
; row's own bytes are enough to compare.
%macro compare_long_row 0
    load_long_row
    vpcmpneqb k1{k1}, low, [found]
    vpcmpneqb k2{k2}, high, [found + 64]
    kortestq k1, k2
%endmacro

; challenge_long_avx512: finish a batch whose short keys have been matched.
;   in:    rdi = batch*, with the bits of the counted rows in batch.left
;   out:   the entries, and batch.left
;   reads: 16 bytes before a row, and 112 from its start
proc challenge_long_avx512
    begin_long_rows
    alias   masks,      rsi
    alias   low,        zmm2
    alias   high,       zmm3
    alias   low_seeds,  zmm4
    alias   high_seeds, zmm5

    ; List the long rows. Those that are neither counted nor long are left.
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

    lea     masks, [key_bits]
    vmovdqa64 low_seeds, [self + batch.seeds]
    vmovdqa64 high_seeds, [self + batch.seeds + 64]
    count_long_rows
endproc
