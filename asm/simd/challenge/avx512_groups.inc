; The challenge's kernel for AVX-512: how groups of rows pass from decoding to matching,
; and the scalar steps. avx512.asm has the method.

GROUP equ 16

; A group is matched this many turns after it was decoded, so nothing waits for it.
LAG equ 2

; A row's tail is the word that ends with its line feed.
TAIL_BEFORE_END equ 7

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
    .first:   resq GROUP    ; the three words of each key, in the order of avx512_decode.inc
    .second:  resq GROUP
    .third:   resq GROUP
endstruc

%if batch.few_displacements - batch.groups != 3 * group_size
    %error batch.groups must have the size of three groups
%endif

; begin_groups: name, save and load the general registers of the kernel. It picks
; `shape` from the table `endings`.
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
    alias   newest,        r13      ; the group being decoded,
    alias   middle,        r14      ; the one before it,
    alias   oldest,        r15      ; and the one being matched
    alias   added,         rax      ; a bit for each row of `oldest` that was added to a sum
    alias   counted,       rcx      ; and for each that belongs there
    save    entries, displacements, has_few, newest, middle, oldest

    imul    eax, [self + batch.crlf], ending_size
    lea     shape, [endings]
    add     shape, rax
    mov     tails, [self + batch.origin]
    sub     tails, TAIL_BEFORE_END
    mov     keys, [self + batch.short_keys]
    mov     entries, [keys + lookup.entries]
    mov     displacements, [keys + lookup.displacements]
    lea     newest, [self + batch.groups - group]
    lea     middle, [newest + group_size]
    lea     oldest, [middle + group_size]
    lea     ends, [self + batch.ends]
    mov     row_bits, self
    xor     row.d, row.d

    ; Decoding applies a few displacements by itself, and place_rows many.
    xor     has_few.d, has_few.d
    cmp     dword [keys + lookup.bucket_shift], FEW_BUCKETS_SHIFT
    sete    has_few.b
    imul    eax, has_few.d, -1
    kmovw   k1, eax
    vmovdqu ymm0, [displacements]
    vpmovzxwd zmm0{k1}{z}, ymm0
    vmovdqa32 [self + batch.few_displacements], zmm0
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
    mov     rax, oldest
    mov     oldest, middle
    mov     middle, newest
    mov     newest, rax
    add     ends, GROUP * 2
    add     row_bits, GROUP / 8
    add     row.d, GROUP
%endmacro

; prefetch_text: ask for the text that lies far ahead of the offset in rax.
%macro prefetch_text 0
    %assign %%line 0
    %rep PREFETCH_LINES
        prefetcht0 [tails + rax + PREFETCH_DISTANCE + %%line * CACHE_LINE]
        %assign %%line %%line + 1
    %endrep
%endmacro

; A field of the entry at the place in rax.
%define entry_field(name) entries + rax * SHORT_SCALE + cached. %+ name

; add_row ROW: add a row of `oldest` to the sum at its place, which is left in rax.
; Doing so before the key is compared saves loading the place twice. Clobbers rcx.
%macro add_row 1
    mov     eax, [oldest + group.places + (%1) * 4]
    movsxd  rcx, dword [oldest + group.addends + (%1) * 4]
    add     [entry_field(sum)], rcx
%endmacro

%define oldest_bits row_bits + batch.left - LAG * GROUP / 8

; record_group: note `counted` in batch.left, which challenge_long_avx512 will invert.
; Leaves the other added rows in `added`, and ZF set if there are none.
%macro record_group 0
    mov     [oldest_bits], counted.w
    xor     added.d, counted.d
%endmacro
