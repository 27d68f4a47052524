; Reading many short decimal numbers at once. Both kernels have one contract:
;   in:    rdi = words, rsi = sizes, rdx = how many, above 0; cl = the decimal mark,
;          '.' or ','. A word is the 8 bytes with which a text ends, and a size is
;          that text's, as a signed 16-bit number
;   out:   each word becomes a short_number
;   reads: and writes as if the count were a multiple of NUMBERS_AT_ONCE
;
; A text is taken if it has at most 8 bytes and matches -?[0-9]*[.,]?[0-9]+,
; unless the other mark than cl stands before exactly three digits.

%ifndef NUMBERS_INC
%define NUMBERS_INC

NUMBERS_AT_ONCE equ 4
NUMBERS_MOST_PLACES equ 8

; The number is .digits over ten to the .places.
struc short_number
    .digits: resd 1     ; signed; junk for a text that was not taken
    .places: resd 1     ; 0 without a mark, else one more than the digits after it;
                        ; above NUMBERS_MOST_PLACES for a text that was not taken
endstruc

extern numbers_read_sse2, numbers_read_avx2

%endif
