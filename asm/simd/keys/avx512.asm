; Packing short keys with AVX-512.

%include "include/macros.inc"

VECTOR equ 64

%include "simd/keys/short.inc"

; keys_pack_short_avx512: make the images and the hashes of short keys.
;   in:    as keys.inc says
proc keys_pack_short_avx512
    pack_short
endproc
