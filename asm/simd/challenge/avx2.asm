; The challenge's kernel for AVX2. A batch passes through short loops, each of which
; leaves arrays for the next:
;
;   avx2_values.asm   checks and converts the values, which gives the keys' sizes
;   avx2_keys.asm     pads and hashes the short keys, and turns the hashes into places
;   avx2_match.asm    adds each row to the entry at its place, and compares the keys
;   avx2_long.asm     hashes and matches the long keys
;
; Shuffles are cheap within a vector's two 16-byte lanes, and dear between them. So a short
; key is one lane, and a step of eight rows is loaded into four vectors like this:
;
;   vector      0       1       2       3
;   rows      0 | 4   1 | 5   2 | 6   3 | 7
;
; Reducing each lane to a dword and joining the vectors, lane by lane, then gives the rows
; in their order: 0 1 2 3 | 4 5 6 7.
;
; For files with many keys of 17 to 32 bytes, the caller asks for TWO_LANES. The loops for
; keys and for matching then also take each row's second 16 bytes, in the same way.

%include "include/macros.inc"
%include "simd/challenge/avx2.inc"

; challenge_aggregate_avx2: count the rows of a batch whose keys are cached.
;   in:    rdi = batch*
;   out:   the entries, and batch.left
;   reads: 16 bytes before the first row, and 128 after the last
proc challenge_aggregate_avx2
    alias   self, rdi
    save    longest

    call    challenge_values_avx2
    mov     longest.d, eax
    test    edx, edx
    jz      .long_keys
    call    challenge_keys_avx2
    call    challenge_places_avx2
    call    challenge_match_avx2
.long_keys:
    cmp     longest, [self + batch.short_key_size]
    jbe     .done
    invoke  challenge_long_avx2, rdi, longest.d
.done:
    vzeroupper
    restore
    ret
endproc
