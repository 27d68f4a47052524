; What the workers have seen of each column of the plan, in any file. A step looks for a thing
; only until its bit is set, so most of them cost one test for each block. After the last file
; they become facts.

%ifndef SEEN_INC
%define SEEN_INC

; Of numbers.
SEEN_TINY     equ 1     ; NUMBER_TINY
; Of numbers between semicolons, if no option says what a point means.
SEEN_WHOLE    equ 2     ; one without decimals
SEEN_THREE    equ 4     ; one from 1.000 to 999.999, with just so many decimals
SEEN_FRACTION equ 8     ; any other
; Of numbers that a step has made.
SEEN_ROUNDED  equ 64    ; NUMBER_ROUNDED
; Of texts that are not missing.
SEEN_CODE     equ 16    ; two capitals
SEEN_WORD     equ 32    ; any other

; has_seen COLUMN, BITS: clear ZF if any of the bits is set. Clobbers r11.
%macro has_seen 2
    lea     r11, [seen_columns]
    test    byte [r11 + %1], %2
%endmacro

; see COLUMN, BITS: set them. Clobbers r11.
%macro see 2
    lea     r11, [seen_columns]
    lock or byte [r11 + %1], %2
%endmacro

extern seen_columns     ; a byte for each
extern seen_make_facts  ; (): after the last file

%endif
