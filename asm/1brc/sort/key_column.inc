; The columns of a stored key.

%ifndef KEY_COLUMN_INC
%define KEY_COLUMN_INC

; The two NULs between columns.
JOINT_SIZE equ 2

extern key_column_end   ; (a column's start, the key's end) -> the column's end; changes only rax and rcx

; Bit N of these stands for key column N.
extern key_numeric      ; every key is a number
extern key_whole        ; every key is digits, with no leading zero

extern key_find_numeric ; (table*): set those two
extern key_number       ; (start, end) -> ecx = 0 for a number, and rdx:rax = its wide value

%endif
