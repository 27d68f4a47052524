; How a key is stored. A key of one column is that column's bytes. Among several, two
; NULs join the columns, and a NUL within a column is followed by a 1:
;
;   columns   "a\0b"      "c"
;   key       a  0  1  b  0  0  c
;
; So keys in the order of their bytes are in the order of their columns.

%ifndef KEY_INC
%define KEY_INC

JOINT      equ 0        ; as a word
JOINT_SIZE equ 2
AFTER_NUL  equ 1

extern key_append       ; (room for twice the size and 1, text, size) -> the end of the text as stored
extern key_column_end   ; (a column's start, the key's end) -> the column's end; changes only rax and rcx

%endif
