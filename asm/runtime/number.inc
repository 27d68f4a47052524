; Unsigned 64-bit integers as decimal text.

%ifndef NUMBER_INC
%define NUMBER_INC

NUMBER_DIGITS equ 20    ; the most that one takes

extern number_write     ; (buffer, value) -> digits written
extern number_read      ; (text) -> rax = value, rdx = after its digits; rdx = 0 for none or overflow
extern number_read_size ; (text) -> the same, with an optional K, M, G or T, powers of 1024

%endif
