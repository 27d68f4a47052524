; Reading many times that are written alike. All kernels have one contract:
;   in:    rdi = number_list*; rsi = how many texts, above 0; rdx = time_shape*; rcx = text_list*
;   out:   rax = how many texts were declined, which .declined lists in order. Every other text
;          has its value: microseconds since 1970, plus time_shape.shift
;   reads: SHAPE_SIZE bytes from the start of each text
;
; A text is taken if it has the shape's length, its bytes are within the shape's bounds, and its
; fields are a time of the years 1 to 9999, other than on 29 February or in a leap second.
; At least one digit has a place. The AVX2 kernel serves AVX-512 too.

%ifndef TIMES_INC
%define TIMES_INC

%include "simd/numbers.inc"

SHAPE_SIZE equ 32

; The fields, as pairs of digits. The two of a pair are neighbours in the text, or one is absent.
;
;   2026-01-31T23:59:58.123456
;   0 1  2  3  4  5  6  7 8 9
SHAPE_PAIRS equ 10
GIVEN_PAIRS equ 8
NO_PLACE    equ 0xff

struc time_shape
    .lowest: resb SHAPE_SIZE    ; for each byte; '0' for a digit
    .spans:  resb SHAPE_SIZE    ; by how much it may be above that; 9 for a digit
    .places: resb SHAPE_SIZE    ; for each digit of the pairs, its index in the text; else NO_PLACE
    .given:  resw GIVEN_PAIRS   ; the value of each pair whose digits have no place; else 0
    .length: resq 1             ; of a text
    .shift:  resq 1
endstruc

; From 1 March of the year 0, where the kernels count from, to 1970.
DAYS_BEFORE_1970 equ 719_468
; A day's microseconds are too many for 32 bits, but not without their factors of 2.
DAY_SHIFT  equ 13
DAY_FACTOR equ 86_400_000_000 >> DAY_SHIFT

extern times_read_sse2, times_read_avx2

%endif
