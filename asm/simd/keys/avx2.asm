; Packing short keys with AVX2.

%include "include/macros.inc"

VECTOR equ 32

%include "simd/keys/short.inc"

; keys_pack_short_avx2: make the images and the hashes of short keys.
;   in:    as keys.inc says
proc keys_pack_short_avx2
    pack_short
endproc
