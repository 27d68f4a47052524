; Indexing CSV with AVX2. A loop over a mask's bits would be mispredicted once a
; window. Instead, a fixed number of entries is stored, and the list advances by the
; true ones. Where separators are few, they are taken bit by bit, as line ends are.
; Where they are many, each 8 bits look up their positions in a table.

%include "include/macros.inc"
%include "simd/fields/loop.inc"

VECTOR     equ 32
GROUP_BITS equ 8
ENTRY_LOG  equ 4        ; an entry of bit_positions has 2^4 bytes

FEW_LINE_ENDS   equ 3
FEW_SEPARATORS  equ 8
CROWDED_WINDOWS equ 6   ; after so many with more, the rest of the block goes by the table

section .rodata
align CACHE_LINE, db 0
bit_positions:
%assign group 0
%rep 1 << GROUP_BITS
    %assign bit 0
    %rep GROUP_BITS
        %if group >> bit & 1
            dw      bit
        %endif
        %assign bit bit + 1
    %endrep
    %assign group group + 1
    times (group << ENTRY_LOG) - ($ - bit_positions) db 0
%endrep

; repeat WIDTH, VECTOR, VALUE: fill VECTOR with bytes (b) or words (w). Clobbers eax.
%macro repeat 3
    mov     eax, %3
    vmovd   xmm0, eax
    vpbroadcast%1 %2, xmm0
%endmacro

; repeat_byte VECTOR, VALUE: fill VECTOR with a byte. Clobbers eax.
%macro repeat_byte 2
    repeat  b, %1, %2
%endmacro

; mask_of MASK, WANTED: the bytes of ymm0 and ymm1 that are WANTED. Clobbers rax.
%macro mask_of 2
    vpcmpeqb ymm2, ymm0, %2
    vpcmpeqb ymm3, ymm1, %2
    vpmovmskb dword_of_%[%1], ymm2
    vpmovmskb eax, ymm3
    shl     rax, VECTOR
    or      %1, rax
%endmacro

%macro has_either 2
    vpcmpeqb ymm2, ymm0, %1
    vpcmpeqb ymm3, ymm0, %2
    vpor    ymm2, ymm2, ymm3
    vpcmpeqb ymm3, ymm1, %1
    vpor    ymm2, ymm2, ymm3
    vpcmpeqb ymm3, ymm1, %2
    vpor    ymm2, ymm2, ymm3
    vptest  ymm2, ymm2
%endmacro

%define running_parity parity_by_product

%macro load_window 0
    vmovdqu ymm0, [start + offset]
    vmovdqu ymm1, [start + offset + VECTOR]
%endmacro

; list_bits LIST, MASK, COUNT: store the offsets of a mask's lowest COUNT bits, and clear
; them. Where it has fewer, the rest are junk. Leaves ZF set if no bit is left.
%macro list_bits 3
    %assign %%entry 0
    %rep %3
        tzcnt   rax, %2
        add     eax, offset.d
        mov     [%1 + %%entry * 2], ax
        blsr    %2, %2
        %assign %%entry %%entry + 1
    %endrep
%endmacro

%macro record 0
    cmp     dword [rsp + fields_frame.crowded], CROWDED_WINDOWS
    jae     %%by_table
    popcnt  rcx, separators
    cmp     ecx, FEW_SEPARATORS
    ja      %%crowded
    list_bits next_separator, separators, FEW_SEPARATORS
    lea     next_separator, [next_separator + rcx * 2]
    jmp     %%line_ends

%%crowded:
    inc     dword [rsp + fields_frame.crowded]
%%by_table:
    vmovd   group_offset, offset.d
    vpbroadcastw group_offset, group_offset
    lea     rcx, [bit_positions]
    %assign %%bit 0
    %rep FIELDS_WINDOW / GROUP_BITS
        %if %%bit > 0
            vpaddw  group_offset, group_offset, group_step
        %endif
        rorx    rax, separators, (%%bit - ENTRY_LOG) & 63
        and     eax, ((1 << GROUP_BITS) - 1) << ENTRY_LOG
        vpaddw  xmm0, group_offset, [rcx + rax]
        vmovdqu [next_separator], xmm0
        popcnt  eax, eax
        lea     next_separator, [next_separator + rax * 2]
        %assign %%bit %%bit + GROUP_BITS
    %endrep

%%line_ends:
    mov     rcx, next_line_end
    popcnt  rax, line_ends
    lea     next_line_end, [next_line_end + rax * 2]
%%more_line_ends:
    list_bits rcx, line_ends, FEW_LINE_ENDS
    lea     rcx, [rcx + FEW_LINE_ENDS * 2]
    jnz     %%more_line_ends
%endmacro

; fields_index_avx2: index a block of CSV.
;   in:    rdi = start, rsi = end, rdx = field_index*
;   out:   rax = line ends, rdx = separators, as fields.inc defines them
;   reads: less than FIELDS_WINDOW past the end
proc fields_index_avx2
    alias   all_delimiters, ymm4
    alias   all_quotes,     ymm5
    alias   all_lf,         ymm6
    alias   all_cr,         ymm7
    alias   all_tabs,       ymm10
    alias   all_backslashes, ymm11
    alias   group_offset,   xmm8
    alias   group_step,     xmm9

    repeat  w, group_step, GROUP_BITS
    fields_kernel
    vzeroupper
    restore
    ret
endproc
