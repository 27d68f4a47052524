; The columns of a stored key.

%ifndef KEY_COLUMN_INC
%define KEY_COLUMN_INC

%include "1brc/table/key.inc"

extern key_assume_numeric  ; (order*): set order.numeric and order.whole for every column
extern key_check_partition ; (sorted* with its table, partition): take those back that its keys rule out
extern key_column_at    ; (entry*, a column's index) -> rdi, rsi = its start and end; keeps r8 to r11
extern key_columns_match ; (entry*, entry*, a bit for each column) -> rax = 1 if they agree in those
extern key_number       ; (start, end) -> ecx = 0 for a number, and rdx:rax = its wide value

%endif
