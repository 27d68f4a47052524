; Memory in whole pages, zeroed. Any thread may call these.

%ifndef MEMORY_INC
%define MEMORY_INC

extern memory_try       ; (size) -> pages, or 0
extern memory_take      ; (size) -> pages; without memory, a message and exit status 1
extern memory_try_huge  ; (size) -> as memory_try, on huge pages if the kernel will
extern memory_take_huge ; (size) -> as memory_take, likewise
extern memory_release   ; (pages of these routines or 0, size)
extern memory_is_scarce ; (size) -> CF set if with so much more, over half of `ulimit -v` would be in use
extern memory_guard     ; (pages, size): make any access fault, if the kernel will
extern memory_exhausted ; (): the message and the exit

%endif
