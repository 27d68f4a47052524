; Blocks of memory that are given back and used again. Any thread may call these.

%ifndef HEAP_INC
%define HEAP_INC

extern heap_take        ; (size above 0) -> 8-byte aligned junk; without memory, a message and exit status 1
extern heap_give        ; (block or 0, the size that it was taken with)
extern heap_own_word    ; () -> the address of a word, at first 0, that other threads seldom share

%endif
