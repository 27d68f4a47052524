; Indexing CSV with AVX-512. A window is one vector, loaded under a mask so that
; nothing past the end is read, and each compare gives a whole mask. Listing its
; bits takes no loop and no table: the mask compresses the vector 0, 1, ... 63.

%include "include/macros.inc"
%include "simd/fields_loop.inc"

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

%macro classify 0
    lea     rax, [offset + FIELDS_WINDOW]
    cmp     rax, size
    jbe     %%load
    mov     ecx, size.d
    sub     ecx, offset.d
    kmovq   rax, present
    bzhi    rax, rax, rcx
    kmovq   present, rax
%%load:
    vmovdqu8 zmm0{present}{z}, [start + offset]
    vpcmpeqb k1, zmm0, all_delimiters
    vpcmpeqb k2, zmm0, all_quotes
    vpcmpeqb k3, zmm0, all_lf
    vpcmpeqb k4, zmm0, all_cr
    kmovq   separators, k1
    kmovq   quotes, k2
    kmovq   line_ends, k3
    kmovq   rcx, k4
%endmacro

; store_positions ADDRESS: widen the bytes of ymm0 to offsets, and store them.
%macro store_positions 1
    vpmovzxbw zmm1, ymm0
    vpaddw  zmm1, zmm1, window_offset
    vmovdqu64 [%1], zmm1
%endmacro

; list_bits LIST, MASK: append the positions of MASK's bits.
%macro list_bits 2
    kmovq   k1, %2
    ; In place and merging: the other forms are slow on Zen 4, or wrong in Bochs.
    vmovdqa64 zmm0, positions
    vpcompressb zmm0{k1}, zmm0
    store_positions %1
    popcnt  rax, %2
    cmp     eax, WORDS
    jbe     %%listed
    vextracti64x4 ymm0, zmm0, 1
    store_positions %1 + WORDS * 2
%%listed:
    lea     %1, [%1 + rax * 2]
%endmacro

%macro record 0
    list_bits next_separator, separators
    list_bits next_line_end, line_ends
    vpaddw  window_offset, window_offset, window_step
%endmacro

; fields_index_avx512: index a block of CSV.
;   in:    rdi = start, rsi = end, dl = delimiter, rcx = field_index*
;   out:   rax = line ends, rdx = separators, as fields.inc defines them
;   reads: nothing outside the block
proc fields_index_avx512
    alias   all_delimiters, zmm2
    alias   all_quotes,     zmm3
    alias   all_lf,         zmm4
    alias   all_cr,         zmm5
    alias   positions,      zmm6
    alias   window_offset,  zmm7
    alias   window_step,    zmm8
    alias   present,        k5

    repeat  b, all_delimiters, edx
    repeat  b, all_quotes, '"'
    repeat  b, all_lf, LF
    repeat  b, all_cr, CR
    repeat  w, window_step, FIELDS_WINDOW
    vmovdqa64 positions, [counting]
    vpxord  window_offset, window_offset, window_offset
    kxnorq  present, present, present
    fields_kernel classify, record
    vzeroupper
    restore
    ret
endproc
