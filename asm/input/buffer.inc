; Growing buffers, with a readable page on either side. A zeroed one is empty.

%ifndef BUFFER_INC
%define BUFFER_INC

struc buffer
    .data:     resq 1
    .capacity: resq 1
    .start:    resq 1   ; the bytes held
    .end:      resq 1
endstruc

extern buffer_place     ; (buffer*, room, file offset) -> 0 or -ENOMEM
extern buffer_reserve   ; (buffer*, room) -> 0 or -ENOMEM
extern buffer_release   ; (buffer*)
extern buffer_set_aside ; (buffer*): as buffer_release, but keep the memory for buffer_reuse
extern buffer_reuse     ; (buffer*)

%endif
