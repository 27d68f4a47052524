; The searches of regular expressions: for a byte of a set, and for the likely places of a literal.

%ifndef SEEK_INC
%define SEEK_INC

%include "simd/texts.inc"

; A search may read so many bytes on either side of the places that it looks at, but nothing if
; there is no such place. A needle's probes reach further by their offsets.
SEEK_PADDING equ 63

BYTE_SET_SIZE equ 32        ; a bit for each byte

; A needle stands for a literal by three of its rarest bytes. In "(?i)Failed ":
;
;   offsets   0     3     4
;   folds     0x20  0x20  0x20      ORed into the text's byte, which makes a letter small
;   values    f     l     d
NEEDLE_PROBES equ 3
struc needle
    .length:  resd 1                ; of the literal, above each offset
    .offsets: resd NEEDLE_PROBES
    .folds:   resd NEEDLE_PROBES    ; each of these has its byte four times
    .values:  resd NEEDLE_PROBES
endstruc

NO_NEEDLE equ -1

; These four take (start, end, the set or needle*), and look at the places before the end. They
; keep rsi and rdx. The first such place is given, or else the end; the last, or else 0.
extern seek_set_first_sse2, seek_set_first_avx2, seek_set_first_avx512
extern seek_set_last_sse2, seek_set_last_avx2, seek_set_last_avx512
extern seek_needle_first_sse2, seek_needle_first_avx2, seek_needle_first_avx512
extern seek_needle_last_sse2, seek_needle_last_avx2, seek_needle_last_avx512

; (text_list*, count above 0, needle*, 32-bit places): lower each text's place to the first offset
; at which the needle fits into it and matches.
extern seek_needle_each_sse2, seek_needle_each_avx2, seek_needle_each_avx512

%endif
