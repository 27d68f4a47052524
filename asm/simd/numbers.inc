; Reading many plain decimal numbers. All kernels have one contract:
;   in:    rdi = number_list*; rsi = how many texts, above 0; dl = the decimal mark;
;          ecx = NUMBERS_NO_GROUP or NUMBERS_ANY_DECIMALS; r8 = text_list*
;   out:   rax = how many texts were declined, which .declined lists in order. Every
;          other text has its value and its decimals
;   reads: NUMBERS_PADDING bytes on either side of each text
;
; A text is taken if it is an optional minus and some digits, together at most
; NUMBERS_WHOLE_SIZE bytes, and then optionally the mark and as many digits as the
; kernel's unit holds.

%ifndef NUMBERS_INC
%define NUMBERS_INC

%include "simd/texts.inc"

NUMBERS_PADDING equ 32
NUMBERS_WHOLE_SIZE equ 8

; Three digits after the mark may be a group of thousands. A caller that must know declines them.
NUMBERS_NO_GROUP     equ 1 + 3
NUMBERS_ANY_DECIMALS equ -1

struc number_list
    .values:   resq (TEXTS_AT_MOST + TEXTS_SPARE) * 2   ; narrow ones fill only the first half
    .decimals: resb TEXTS_AT_MOST + TEXTS_SPARE
    .declined: resb TEXTS_AT_MOST
endstruc

extern numbers_narrow_sse2, numbers_narrow_avx2, numbers_narrow_avx512  ; 64 bits, in units of 10^-6
extern numbers_wide_sse2, numbers_wide_avx2, numbers_wide_avx512        ; 128 bits, in units of 10^-18

%endif
