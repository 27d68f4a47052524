; A row's key, in the form that the table stores.

%ifndef ROWKEY_INC
%define ROWKEY_INC

; Room for keys that must be rewritten. Zeroed, it is empty.
struc key_buffer
    .bytes:    resq 1
    .capacity: resq 1
endstruc

extern rowkey_of       ; (key_buffer*, row*) -> rax = key, padded; rdx = its size
extern rowkey_build        ; (key_buffer*, fields, count) -> the same, always in the buffer

%endif
