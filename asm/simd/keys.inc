; Packing and hashing keys. A key's *image* is what an entry holds of it, with zeros after:
;
;   | size, 32 bits | the key | zeros, up to 16, 32 or 64 bytes |
;
; Its hash reads the image as 32-bit words, and adds a secret to each, as UMAC's NH does:
;
;   sum  = (word[0] + secret[0]) * (word[1] + secret[1]) + ...      in 64 bits
;   high = (sum.high XOR sum.low) * factor                          in 32 bits
;   hash = high, and below it sum.low XOR high
;
; Whatever two different images are, only about one choice of secrets in 2^32 gives them the
; same sum, so nobody can write down keys that collide. What an image of zeros would give
; is subtracted from the sum, so the number of zeros after a key does not matter.

%ifndef KEYS_INC
%define KEYS_INC

%include "simd/texts.inc"

IMAGE_HEAD  equ 4
SHORT_IMAGE equ 16
LONG_IMAGE  equ 64

struc secrets
    .addends: resb LONG_IMAGE
    .blanks:  resq LONG_IMAGE / SHORT_IMAGE     ; the sum of 16, 32, 48 and 64 zeros
    .factor:  resd 1                            ; odd
endstruc

; A kernel may write 7 elements beyond the count.
struc packed_keys
    .secrets: resq 1                    ; secrets*, 16-byte aligned
    .count:   resq 1                    ; from 1 to TEXTS_AT_MOST
    .images:  resq 1                    ; the address of room for them, 64-byte aligned
    .hashes:  resq TEXTS_AT_MOST + 8
    .unused:  resq TEXTS_AT_MOST + 8    ; a bit for each of 64 bytes that lies beyond the key
endstruc

; keys_pack: make the images and the hashes of some keys.
;   in:    rdi = packed_keys*; rsi, rdx = the keys' addresses and 32-bit sizes; ecx = the size
;          of an image, 16, 32 or 64, which holds each
;   reads: from IMAGE_HEAD bytes before each key, as many as an image has
extern keys_pack_sse2, keys_pack_avx2

; keys_pack_short: the same for SHORT_IMAGE, and keys that are some texts with two zeros between.
;   in:    rdi = packed_keys*; rsi = the addresses of some text_lists; rdx = their count, from 1.
;          Their spare starts are overwritten
;   out:   eax = 0; or 1 if there are several, and a NUL is among the 16 bytes from the start of
;          a text, or the first 12 for the first list. The results are then not to be used
;   reads: IMAGE_HEAD bytes before each text, and 16 from its start
extern keys_pack_short_avx2, keys_pack_short_avx512

; finish_hash SUM, SPARE, SECRETS: turn the sum in one register into the hash.
%macro finish_hash 3
    mov     %2, %1
    shr     %2, 32
    xor     dword_of_%[%2], dword_of_%[%1]
    imul    dword_of_%[%2], [%3 + secrets.factor]
    xor     dword_of_%[%1], dword_of_%[%2]
    shl     %2, 32
    or      %1, %2
%endmacro

%endif
