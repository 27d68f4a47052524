; The columns of a stored key, as numbers.

%ifndef KEY_COLUMN_INC
%define KEY_COLUMN_INC

%include "1brc/table/key.inc"

extern key_find_numeric ; (sorted* with its table): set order.numeric and order.whole
extern key_number       ; (start, end) -> ecx = 0 for a number, and rdx:rax = its wide value

%endif
