; Indexing CSV with AVX-512. A window is one vector, and each compare gives a
; whole mask. Listing its bits takes no loop and no table: the mask compresses
; the vector 0, 1, ... 63.

%include "include/macros.inc"
%include "simd/fields/loop.inc"

WORDS equ FIELDS_WINDOW / 2     ; in a vector

section .rodata
align CACHE_LINE, db 0
counting:
%assign position 0
%rep FIELDS_WINDOW
    db      position
    %assign position position + 1
%endrep

; repeat WIDTH, VECTOR, VALUE: fill VECTOR with bytes (b) or words (w). Clobbers eax.
%macro repeat 3
    mov     eax, %3
    vpbroadcast%1 %2, eax
%endmacro

; repeat_byte VECTOR, VALUE: fill VECTOR with a byte. Clobbers eax.
%macro repeat_byte 2
    repeat  b, %1, %2
%endmacro

; mask_of MASK, WANTED: the bytes of zmm0 that are WANTED.
%macro mask_of 2
    vpcmpeqb k1, zmm0, %2
    kmovq   %1, k1
%endmacro

%macro has_either 2
    vpcmpeqb k1, zmm0, %1
    vpcmpeqb k2, zmm0, %2
    kortestq k1, k2
%endmacro

%define running_parity parity_by_product

%macro load_window 0
    vmovdqu8 zmm0, [start + offset]
%endmacro

; store_positions ADDRESS, WIDTH, BYTES: widen BYTES to offsets, and store them as
; a vector of that WIDTH: x or z.
%macro store_positions 3
    vpmovzxbw %{2}mm1, %3
    vpaddw  %{2}mm1, %{2}mm1, window_offset.%2
    vmovdqu16 [%1], %{2}mm1
%endmacro

; list_bits LIST, MASK, WIDTH, BYTES, ROOM: append the positions of MASK's bits.
; Most windows have no more than the ROOM of one store_positions.
%macro list_bits 5
    kmovq   k1, %2
    ; In place and merging, which every processor and emulator does well.
    vmovdqa64 zmm0, positions
    vpcompressb zmm0{k1}, zmm0
    store_positions %1, %3, %4
    popcnt  rax, %2
    cmp     eax, %5
    jbe     %%listed
    store_positions %1, z, ymm0
    vextracti64x4 ymm0, zmm0, 1
    store_positions %1 + WORDS * 2, z, ymm0
%%listed:
    lea     %1, [%1 + rax * 2]
%endmacro

%macro record 0
    list_bits next_separator, separators, z, ymm0, WORDS
    list_bits next_line_end, line_ends, x, xmm0, WORDS / 4
    vpaddw  window_offset, window_offset, window_step
%endmacro

; fields_index_avx512: index a block of CSV.
;   in:    rdi = start, rsi = end, rdx = field_index*
;   out:   rax = line ends, rdx = separators, as fields.inc defines them
;   reads: less than FIELDS_WINDOW past the end
proc fields_index_avx512
    alias   all_delimiters, zmm2
    alias   all_quotes,     zmm3
    alias   all_lf,         zmm4
    alias   all_cr,         zmm5
    alias   all_tabs,       zmm9
    alias   all_backslashes, zmm10
    alias   positions,      zmm6
    alias   window_offset,  zmm7
    alias   window_step,    zmm8

    repeat  w, window_step, FIELDS_WINDOW
    vmovdqa64 positions, [counting]
    vpxord  window_offset, window_offset, window_offset
    fields_kernel
    vzeroupper
    restore
    ret
endproc
