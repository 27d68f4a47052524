; A row's key, in the form that the table stores.

%ifndef ROWKEY_INC
%define ROWKEY_INC

; Room for keys that must be rewritten. Zeroed, it is empty.
struc key_buffer
    .bytes:    resq 1
    .capacity: resq 1
endstruc

; Each gives rax = the key, padded, and rdx = its size.
extern key_of_row    ; (key_buffer*, row*)
extern key_of_fields ; (key_buffer*, a field for each key column)
extern key_build     ; (key_buffer*, fields, count): always in the buffer

%endif
