; The kernels that aggregate rows of the challenge's shape, NAME;-12.3, a batch
; at a time. docs/scanner.md explains the method.
;
; A row is well-formed if it ends with a semicolon, an optional minus, one or two
; digits without a leading zero, a point and a digit. Its key is all up to and
; with that semicolon. A kernel counts a well-formed row whose key is in a cache:
; it adds to that entry's sum, and widens its limits if it must. It leaves every
; other row to its caller, who alone puts keys into the caches.

%ifndef SIMD_CHALLENGE_INC
%define SIMD_CHALLENGE_INC

BATCH_ROWS equ 512

; A batch's bytes are addressed by 16-bit offsets.
BATCH_BYTES equ 60 * KIB

; What a row has besides its key, at the least: "0.0" and the line feed.
LEAST_VALUE_SIZE equ 4

; A value travels as its addend, (tenths << COUNT_BITS) + 1, so that a single
; addition updates both a count and a sum. Addends order as their values do.
COUNT_BITS equ 20

; A cache's entry. The key is padded with zeros. All that a row needs is in one cache line,
; unless its key has more than 48 bytes.
;
; The entry for hash 0 is the scratch entry, to which a kernel may add the rows that it has
; to ignore. Its limits are the widest, and its key is all zeros, which is no row's.
struc cached
    .sum:   resq 1          ; of the addends
    .least: resd 1          ; the limits, as addends
    .most:  resd 1
    .key:
endstruc

; widen_limits ENTRY, ADDEND, SPARE: make an entry's limits include an addend.
%macro widen_limits 3
    mov     %3, [%1 + cached.least]
    cmp     %2, %3
    cmovl   %3, %2
    mov     [%1 + cached.least], %3
    mov     %3, [%1 + cached.most]
    cmp     %2, %3
    cmovg   %3, %2
    mov     [%1 + cached.most], %3
%endmacro

; Short and long keys have a cache each. Which keys are short depends on the kernel: that
; for AVX2 takes keys of one lane or, more slowly, of two, and the others SHORT_KEY_SIZE.
SHORT_KEY_SIZE equ 24
ONE_LANE       equ 16
TWO_LANES      equ 32

SHORT_ENTRY_SIZE equ 64
LONG_ENTRY_SIZE  equ 128
LONG_KEY_SIZE    equ LONG_ENTRY_SIZE - cached.key

; A key has one possible place in a cache, so there is never a search:
;
;   hash   = the sum of the key's signed 16-bit words, each times the word at
;            the same offset in batch.seeds, which is laid out like an entry
;   bucket = (hash * bucket_factor) >> bucket_shift
;   home   = (hash * home_factor) >> home_shift & home_mask
;   place  = home ^ displacements[bucket]
;
; All of this is modulo 2^32. A place is PLACE_SCALE times an index, so that an
; x86 address can scale it to a short entry.
PLACE_SCALE equ 8
SHORT_SCALE equ SHORT_ENTRY_SIZE / PLACE_SCALE
LONG_SCALE  equ LONG_ENTRY_SIZE / PLACE_SCALE

; The least number of buckets. So few displacements fit a vector register.
FEW_BUCKETS       equ 16
FEW_BUCKETS_SHIFT equ 28

struc lookup
    .entries:       resq 1  ; aligned to a cache line
    .displacements: resq 1  ; 16 bits for each bucket
    .bucket_factor: resd 1
    .bucket_shift:  resd 1
    .home_factor:   resd 1
    .home_shift:    resd 1
    .home_mask:     resq 1
endstruc

; split_hash LOOKUP, BUCKET, HOME: turn the hash in HOME into a bucket and a home.
; Clobbers rcx.
%macro split_hash 3
    mov     %2, %3
    imul    %2, [%1 + lookup.bucket_factor]
    mov     ecx, [%1 + lookup.bucket_shift]
    shr     %2, cl
    imul    %3, [%1 + lookup.home_factor]
    mov     ecx, [%1 + lookup.home_shift]
    shr     %3, cl
    and     %3, [%1 + lookup.home_mask]
%endmacro

; Aligned to a cache line. Offsets count from the byte before the batch's first
; row, so row N lies between offsets ends[N] and ends[N + 1], and ends[0] is 0.
struc batch
    .seeds:             resb LONG_ENTRY_SIZE
    .ends:              resw BATCH_ROWS + 160      ; with room for the index to overshoot
    .left:              resb BATCH_ROWS / 8        ; result: a bit for each row not counted
    ; What the stages of a vector kernel hand to one another.
    .is_long:           resb BATCH_ROWS / 8        ; a bit for each well-formed row with a long key
    .addends:           resd BATCH_ROWS
    .places:            resd BATCH_ROWS + 16       ; for long keys, in bytes
    .long_hashes:       resq BATCH_ROWS            ; each in two parts
    .long_rows:         resw BATCH_ROWS + 32
    ; Only for AVX-512.
    .name_sizes:        resd BATCH_ROWS
    .groups:            resb 27 * CACHE_LINE       ; three of avx512_groups.inc's groups
    .few_displacements: resd FEW_BUCKETS           ; zeros if the cache has more
    ; Only for AVX2.
    .key_sizes:         resb BATCH_ROWS            ; 0 for a row that is not well-formed
    .short_sizes:       resb BATCH_ROWS            ; 0 for a row without a short key
    .buckets:           resd BATCH_ROWS + 16
    .keys:              resb BATCH_ROWS * ONE_LANE ; the first lane of each
    .key_ends:          resb BATCH_ROWS * ONE_LANE ; and the second
    ; Arguments.
    .origin:            resq 1                     ; the address of offset 0
    .crlf:              resq 1                     ; 1 if rows end with CR LF, 0 if with LF
    .short_keys:        resq 1                     ; lookup*
    .long_keys:         resq 1                     ; lookup*
    .short_key_size:    resq 1                     ; one that the kernel takes
endstruc

; challenge_index_TIER: find the line feeds of a batch.
;   in:    rdi = batch* with its origin; rsi = bytes after the origin, 1 to BATCH_BYTES
;   out:   rax = N; ends[1] to ends[N] = the offsets of the first N line feeds.
;          N is at least BATCH_ROWS, or else they are all there.
;   reads: 255 bytes past the end, where it may also find line feeds
extern challenge_index_sse2, challenge_index_avx2, challenge_index_avx512

; challenge_aggregate_TIER: count the rows of a batch whose keys are cached.
;   in:    rdi = batch* with its arguments, seeds, and ends[0] to ends[BATCH_ROWS],
;          which do not decrease. A row with the other kind of line end is left.
;   out:   the entries, and batch.left
;   reads: 16 bytes before the first row, and 128 after the last
extern challenge_aggregate_sse2, challenge_aggregate_avx2, challenge_aggregate_avx512

; One row at a time, on any CPU.
extern challenge_parse  ; (row, its end without CR or LF) -> rax = key size or 0, edx = addend
extern challenge_hash   ; (batch*, key, size, room for an entry) -> eax = hash, edx = entry size
extern challenge_find   ; (lookup*, hash, that entry, its size) -> cached* or 0
extern challenge_count  ; (cached*, addend)

%endif
