; What the parts of the inflater share.

%ifndef INFLATE_PARTS_INC
%define INFLATE_PARTS_INC

%include "simd/inflate.inc"

; inflater.phase
PHASE_HEADER equ 0
PHASE_STORED equ 1
PHASE_TOKENS equ 2
PHASE_END    equ 3      ; of a block

END_OF_BLOCK  equ 256   ; the symbols before it are literals, and those after it lengths
LONGEST_MATCH equ 258

; What a code stands for. Its value, a length or a distance, is .base plus the extra bits:
;
;   the input, lowest bit first   | code, or two codes | extra bits |
;                                 |<--- .code_bits --->|            |
;                                 |<------------- .bits ----------->|
struc meaning
    .bits:          resb 1
    .next_width:    resb 1  ; the bits that index the next table. With .bits, an operand of bextr
    .code_bits:     resb 1
    .literal_count: resb 1
    .base:          resw 1  ; signed
    .literals:      resb 2
endstruc

; A meaning fits a register, where these are the units of its fields.
%define UNIT(field) (1 << 8 * meaning.%+field)

; The bases of codes that are no length and no distance. No match can be copied with them.
NO_LENGTH   equ 0x7fff
NO_DISTANCE equ 0

; pass_to_byte INFLATER: pass the bits that are left of a byte.
%macro pass_to_byte 1
    add     qword [%1 + inflater.position], 7
    and     qword [%1 + inflater.position], -8
%endmacro

; The meaning of each symbol, as if its code had no bits.
extern inflate_token_meanings, inflate_distance_meanings

extern inflate_run          ; (inflater*, input, size, fast loop) -> as the kernels
extern inflate_header       ; (inflater*) -> 0, or INFLATE_BAD_BLOCK
extern inflate_token        ; (inflater*) -> 0, INFLATE_BAD_CODE or INFLATE_BAD_DISTANCE
extern inflate_make_tables  ; (inflater*)
extern inflate_make_code    ; (huffman*, lengths, their count) -> 0, or INFLATE_BAD_BLOCK
extern inflate_symbol       ; (inflater*, huffman*) -> the next symbol, or INFLATE_BAD_CODE
extern inflate_bits         ; (inflater*, count) -> the next bits

%endif
