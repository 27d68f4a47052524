; Decimal numbers, read exactly.

%ifndef VALUE_NUMBER_INC
%define VALUE_NUMBER_INC

%include "1brc/aggregate/words.inc"

WHOLE_DIGITS equ 19     ; the most before the point

BYTE_VALUES equ 256

; A text of --missing.
struc spelling
    .text: resq 1
    .size: resq 1
endstruc
MAX_SPELLINGS equ 32
MISSING_VALUE_SIZE equ 16

; How values are written. A zeroed notation stands for no options.
struc notation
    .decimal_comma:  resb 1
    .thousands:      resb 1
    .names_na:       resb 1             ; 1 if NA is among the spellings
    .has_null:       resb 1             ; 1 if the format has its own null, so that a text such as NA is one
                     alignb 8
    .spelling_count: resq 1
    .value_count:    resq 1             ; of the spellings that are numbers
    .may_be_missing: resb BYTE_VALUES   ; 1 for each byte that a missing value may start with
    .spellings:      resb (MAX_SPELLINGS + 1) * spelling_size   ; a format may add one
    .values:         resb MAX_SPELLINGS * MISSING_VALUE_SIZE    ; as number_parse gives them
endstruc

; A style of numbers has these bits.
STYLE_COMMA     equ 1
STYLE_THOUSANDS equ 2
STYLES          equ 4

; Beside a value's decimals, number_parse tells what may be worth a message.
NUMBER_DECIMALS equ 0x1f
NUMBER_COMMA    equ 0x20    ; a decimal comma, without --decimal-comma
NUMBER_GROUPED  equ 0x40    ; like 2.155, whose point might mark thousands
NUMBER_TINY     equ 0x80    ; not zero, but rounded to it
NUMBER_ROUNDED  equ NUMBER_COMMA | NUMBER_GROUPED ; which no text has: arithmetic has rounded the value

; (start, end, notation*) -> ecx = a PROBLEM, or 0 and: rdx:rax = the value in units of
; 10^-18; r8 = its decimals and NUMBER bits
extern number_parse
extern number_parse_literal ; the same, but no text is a missing value
extern number_trim          ; (start, end) -> rdi, rsi: without the blanks around them
extern number_is_missing    ; (start, end, notation*) -> 1 or 0
extern notation_add_missing ; (notation*, text, size): add a spelling of a missing value
extern notation_finish      ; (notation*): after the last change
extern style_parse          ; (start, end, a style) -> as number_parse
extern style_find           ; (start, end) -> the first style that reads a number, or STYLES

%endif
