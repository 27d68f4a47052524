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

extern values_sort      ; (values, their bytes, the size of one): the least first

%endif
