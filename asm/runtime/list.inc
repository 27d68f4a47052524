; Lists: bytes in one piece that grow at the end. A zeroed one is empty. Growing may move
; the bytes, and without memory it fails with a message and exit status 1.

%ifndef LIST_INC
%define LIST_INC

; So many bytes after those in use may be read and written, once the list has grown.
LIST_PADDING equ 128

struc list
    .bytes:    resq 1
    .used:     resq 1
    .capacity: resq 1
endstruc

extern list_extend      ; (list*, count) -> rax = where so many new bytes go; keeps rdi and rsi
extern list_add         ; (list*, bytes, count) -> rax = the end of their copy

%endif
