; The columns of a stored key.

%ifndef KEY_COLUMN_INC
%define KEY_COLUMN_INC

%include "1brc/table/key.inc"

extern key_find_numeric ; (sorted* with its table): set order.numeric and order.whole
extern key_column_at    ; (entry*, a column's index) -> rdi, rsi = its start and end; keeps r8 to r11
extern key_columns_match ; (entry*, entry*, a bit for each column) -> rax = 1 if they agree in those
extern key_number       ; (start, end) -> ecx = 0 for a number, and rdx:rax = its wide value

%endif
