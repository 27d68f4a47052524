; The columns of a stored key, for the report that is being printed.

%ifndef KEY_INC
%define KEY_INC

; Both call routine(output_stdout, bytes, size, index) for each column.
extern key_columns      ; (entry*, routine)
extern key_titles       ; (routine): the header's names, or else key, or key1, key2 and so on

extern key_reserve      ; (size) -> scratch space, padded for table_find; valid until the next call

%endif
