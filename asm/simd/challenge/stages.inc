; What the challenge's kernels for AVX2 and AVX-512 share: the way that groups of
; rows pass from decoding to matching, and the scalar steps.

%ifndef CHALLENGE_STAGES_INC
%define CHALLENGE_STAGES_INC

%include "simd/challenge.inc"

GROUP equ 16

; A group is matched this many turns after it was decoded, so nothing waits for it.
LAG equ 2

; A row's tail is the word that ends with its line feed.
TAIL_BEFORE_END equ 7

; What a row has besides its key, at the least: "0.0" and the line feed.
LEAST_VALUE_SIZE equ 4

; Selectors of vshufi64x2 and vshufps.
EVEN_LANES equ 0b10_00_10_00
ODD_LANES  equ 0b11_01_11_01

; Each group prefetches a little more text than a group usually has, well over a
; batch ahead, so that the index never waits for memory.
PREFETCH_LINES    equ 5
PREFETCH_DISTANCE equ BATCH_ROWS * 24

; A decoded group. Pointers to it are biased, so that the fields read row by row
; are within reach of one-byte displacements.
struc group, -2 * CACHE_LINE
    .buckets: resd GROUP
    .places:  resd GROUP    ; in a cache of many buckets, only homes until place_rows
    .addends: resd GROUP    ; 0 unless the row has a short key
    .first:   resq GROUP    ; the three words of each key, in the kernel's own order
    .second:  resq GROUP
    .third:   resq GROUP
    .is_short: resb CACHE_LINE  ; a bit for each row; only AVX2 needs it
endstruc

%if batch.few_displacements - batch.groups != 3 * group_size
    %error batch.groups must have the size of three groups
%endif

; The last stage of each kernel; in: rdi = batch*, with the bits of the counted
; rows in batch.left; out: as the kernel.
extern challenge_long_avx2, challenge_long_avx512

extern challenge_mend

; begin_groups: name, save and load the general registers of a kernel. It picks
; `shape` from the kernel's table `endings`.
%macro begin_groups 0
    alias   self,          rdi
    alias   tails,         rsi      ; plus an offset from batch.ends, a tail
    alias   row,           rdx      ; the first of the group being decoded
    alias   ends,          r8       ; and its part of batch.ends
    alias   row_bits,      r9       ; plus a field of bits in batch, its part of that
    alias   shape,         r10
    alias   keys,          r11
    alias   entries,       rbx
    alias   displacements, rbp
    alias   has_few,       r12      ; 1 if the cache has FEW_BUCKETS
    alias   fresh,         r13      ; the group being decoded,
    alias   waiting,       r14      ; the one before it,
    alias   past,          r15      ; and the one being matched
    alias   added,         rax      ; a bit for each row of `past` that was added to a sum
    alias   counted,       rcx      ; and for each that rightly was
    save    entries, displacements, has_few, fresh, waiting, past

    imul    eax, [self + batch.crlf], ending_size
    lea     shape, [endings]
    add     shape, rax
    mov     tails, [self + batch.origin]
    sub     tails, TAIL_BEFORE_END
    mov     keys, [self + batch.short_keys]
    mov     entries, [keys + lookup.entries]
    mov     displacements, [keys + lookup.displacements]
    lea     fresh, [self + batch.groups - group]
    lea     waiting, [fresh + group_size]
    lea     past, [waiting + group_size]
    lea     ends, [self + batch.ends]
    mov     row_bits, self
    xor     row.d, row.d

    ; Decoding applies a few displacements by itself, and place_rows many.
    xor     has_few.d, has_few.d
    cmp     dword [keys + lookup.bucket_shift], FEW_BUCKETS_SHIFT
    sete    has_few.b
    imul    eax, has_few.d, -1
    vmovd   xmm0, eax
    vpbroadcastw ymm0, xmm0
    vpand   ymm0, ymm0, [displacements]
    vpmovzxwd ymm1, xmm0
    vmovdqa [self + batch.few_displacements], ymm1
    vextracti128 xmm0, ymm0, 1
    vpmovzxwd ymm1, xmm0
    vmovdqa [self + batch.few_displacements + 32], ymm1
%endmacro

; place_rows GROUP, FIRST, COUNT: turn homes into places, unless decoding did. A
; cache with many buckets is too large for the first-level cache, so this also
; fetches the entries. Clobbers rax.
%macro place_rows 3
    test    has_few.d, has_few.d
    jnz     %%placed
    %assign %%row %2
    %rep %3
        mov     eax, [%1 + group.buckets + %%row * 4]
        movzx   eax, word [displacements + rax * 2]
        xor     eax, [%1 + group.places + %%row * 4]
        mov     [%1 + group.places + %%row * 4], eax
        prefetcht0 [entries + rax * SHORT_SCALE]
        %assign %%row %%row + 1
    %endrep
%%placed:
%endmacro

; next_group: move every group on by one turn. Clobbers rax.
%macro next_group 0
    mov     rax, past
    mov     past, waiting
    mov     waiting, fresh
    mov     fresh, rax
    add     ends, GROUP * 2
    add     row_bits, GROUP / 8
    add     row.d, GROUP
%endmacro

; prefetch_text: with rax = an offset from batch.ends.
%macro prefetch_text 0
    %assign %%line 0
    %rep PREFETCH_LINES
        prefetcht0 [tails + rax + PREFETCH_DISTANCE + %%line * CACHE_LINE]
        %assign %%line %%line + 1
    %endrep
%endmacro

; A field of the entry at the place in rax.
%define entry_field(name) entries + rax * SHORT_SCALE + cached. %+ name

; add_row ROW: add a row of `past` to the sum at its place, which is left in rax.
; Doing so before the key is compared saves loading the place twice. Clobbers rcx.
%macro add_row 1
    mov     eax, [past + group.places + (%1) * 4]
    movsxd  rcx, dword [past + group.addends + (%1) * 4]
    add     [entry_field(sum)], rcx
%endmacro

%define past_bits row_bits + batch.left - LAG * GROUP / 8

; record_group: note `counted` in batch.left, which so far has the opposite sense.
; Leaves the other added rows in `added`, and ZF set if there are none.
%macro record_group 0
    mov     [past_bits], counted.w
    xor     added.d, counted.d
%endmacro

; begin_long_rows: name, save and load the general registers of a last stage.
%macro begin_long_rows 0
    alias   self,          rdi
    alias   images,        rsi      ; plus an offset, a row placed as in an entry
    alias   row,           rdx
    alias   found,         rcx
    alias   addend,        rax
    alias   keys,          r8
    alias   count,         r9
    alias   masks,         r10
    alias   displacements, r11
    alias   entries,       rbx
    alias   bucket_shift,  rbp
    alias   home_shift,    r12
    alias   index,         r13
    save    entries, bucket_shift, home_shift, index

    mov     images, [self + batch.origin]
    sub     images, cached.key - 1
    mov     keys, [self + batch.long_keys]
    mov     entries, [keys + lookup.entries]
    mov     displacements, [keys + lookup.displacements]
    mov     bucket_shift.d, [keys + lookup.bucket_shift]
    mov     home_shift.d, [keys + lookup.home_shift]
%endmacro

; find_long_entry: add up the eight parts of a hash in ymm0, and leave in `found`
; its entry's distance from `entries`. Clobbers rax, ymm0 and ymm1.
%macro find_long_entry 0
    vextracti128 xmm1, ymm0, 1
    vpaddd  xmm0, xmm0, xmm1
    vpunpckhqdq xmm1, xmm0, xmm0
    vpaddd  xmm0, xmm0, xmm1
    vmovq   rax, xmm0
    rorx    rcx, rax, 32
    add     eax, ecx

    mov     ecx, eax
    imul    ecx, [keys + lookup.bucket_factor]
    shrx    ecx, ecx, bucket_shift.d
    movzx   ecx, word [displacements + rcx * 2]
    imul    eax, [keys + lookup.home_factor]
    shrx    eax, eax, home_shift.d
    and     eax, [keys + lookup.home_mask]
    xor     eax, ecx
    imul    found.d, eax, LONG_SCALE
%endmacro

%endif
