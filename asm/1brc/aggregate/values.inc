; Macros that let one source handle narrow values and wide ones. Each takes the
; value's size first. A value in registers is LOW, HIGH; a narrow one has no HIGH.

%ifndef VALUES_INC
%define VALUES_INC

%include "1brc/aggregate/shape.inc"

; The top word of the greatest integer; any other word has all bits set.
GREATEST_WORD equ 0x7fff_ffff_ffff_ffff

; load_value SIZE, LOW, HIGH, ADDRESS
%macro load_value 4
    mov     %2, [%4]
    %if %1 == WIDE_SIZE
        mov     %3, [%4 + 8]
    %endif
%endmacro

; store_value SIZE, ADDRESS, LOW, HIGH
%macro store_value 4
    mov     [%2], %3
    %if %1 == WIDE_SIZE
        mov     [%2 + 8], %4
    %endif
%endmacro

; compare_wide SIZE, LOW, HIGH, OTHER LOW, OTHER HIGH: set the flags for the
; conditions l and ge. Clobbers r11.
%macro compare_wide 5
    cmp     %2, %4
    %if %1 == WIDE_SIZE
        mov     r11, %3
        sbb     r11, %5
    %endif
%endmacro

; choose_value SIZE, CONDITION, LOW, HIGH, OTHER LOW, OTHER HIGH: a conditional move.
%macro choose_value 6
    cmov%+2 %3, %5
    %if %1 == WIDE_SIZE
        cmov%+2 %4, %6
    %endif
%endmacro

; bucket_of SIZE, ADDRESS: put a value's bucket in rax: its distance from `least`,
; shifted right by cl. Clobbers rdx.
%macro bucket_of 2
    load_value %1, rax, rdx, %2
    sub     rax, least
    %if %1 == WIDE_SIZE
        sbb     rdx, least_high
        shrd    rax, rdx, cl
        shr     rdx, cl
        test    cl, 64
        cmovnz  rax, rdx
    %else
        shr     rax, cl
    %endif
%endmacro

; choose_shift SIZE, MOST_BITS: put in rcx the shift that leaves eax + 1 bits of the distance
; from `least` to `most`, or MOST_BITS if those are fewer. Clobbers `most`, rax and rdx.
%macro choose_shift 2
    mov     edx, %2 - 1
    cmp     eax, edx
    cmova   eax, edx
    sub     most, least
    %if %1 == WIDE_SIZE
        sbb     most_high, least_high
        bsr     rcx, most_high
        lea     ecx, [rcx + 64]
        jnz     %%has_range
    %endif
    or      most, 1
    bsr     rcx, most
%%has_range:
    xor     edx, edx
    sub     ecx, eax
    cmovb   ecx, edx
%endmacro

extern values_sort      ; (values, their bytes, the size of one): the least first

%endif
