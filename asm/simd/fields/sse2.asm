; Indexing CSV with SSE2: four vectors make a window's masks, and a plain loop
; lists their bits.

%include "include/macros.inc"
%include "simd/fields/loop.inc"

VECTOR equ 16

; repeat_byte VECTOR, VALUE: fill VECTOR with a byte. Clobbers eax.
%macro repeat_byte 2
    mov     eax, %2
    imul    eax, 0x01010101
    movd    %1, eax
    pshufd  %1, %1, 0
%endmacro

; mask_of MASK, WANTED: the bytes of xmm0 to xmm3 that are WANTED. Clobbers rax.
%macro mask_of 2
    %assign %%part 0
    %rep FIELDS_WINDOW / VECTOR
        movdqa  xmm4, xmm%[%%part]
        pcmpeqb xmm4, %2
        %if %%part == 0
            pmovmskb dword_of_%[%1], xmm4
        %else
            pmovmskb eax, xmm4
            shl     rax, %%part * VECTOR
            or      %1, rax
        %endif
        %assign %%part %%part + 1
    %endrep
%endmacro

%macro has_either 2
    mask_of rcx, %1
    mask_of rdx, %2
    or      rcx, rdx
%endmacro

; XORing a mask with itself, shifted by 1, 2, 4 and so on, sums all the bits below each.
%macro running_parity 1
    mov     rax, %1
    %assign %%distance 1
    %rep 6
        mov     rcx, rax
        shl     rcx, %%distance
        xor     rax, rcx
        %assign %%distance %%distance * 2
    %endrep
%endmacro

%macro load_window 0
    movdqu  xmm0, [start + offset]
    movdqu  xmm1, [start + offset + VECTOR]
    movdqu  xmm2, [start + offset + 2 * VECTOR]
    movdqu  xmm3, [start + offset + 3 * VECTOR]
%endmacro

; list_bits LIST, MASK: append the positions of MASK's bits, and clear it.
%macro list_bits 2
    test    %2, %2
    jz      %%listed
%%next_bit:
    tzcnt   rax, %2
    add     eax, offset.d
    mov     [%1], ax
    add     %1, 2
    lea     rax, [%2 - 1]
    and     %2, rax
    jnz     %%next_bit
%%listed:
%endmacro

%macro record 0
    list_bits next_separator, separators
    list_bits next_line_end, line_ends
%endmacro

; fields_index_sse2: index a block of CSV.
;   in:    rdi = start, rsi = end, rdx = field_index*
;   out:   rax = line ends, rdx = separators, as fields.inc defines them
;   reads: less than FIELDS_WINDOW past the end
proc fields_index_sse2
    alias   all_delimiters, xmm5
    alias   all_quotes,     xmm6
    alias   all_lf,         xmm7
    alias   all_cr,         xmm8
    alias   all_tabs,       xmm9
    alias   all_backslashes, xmm10

    fields_kernel
    restore
    ret
endproc
