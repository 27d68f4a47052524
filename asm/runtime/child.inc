; Running another program.

%ifndef CHILD_INC
%define CHILD_INC

%include "include/linux.inc"

struc child
    .arguments: resq 3      ; the program's name, one argument, and 0
    .streams:   resd 3      ; what become its descriptors 0, 1 and 2; each above 2, or in place
    .id:        resd 1      ; 0 once it has been waited for
    .failure:   resq 1      ; private, as is the next
    .path:      resb PATH_MAX
endstruc

extern child_start      ; (child*) -> 0 or -errno
extern child_wait       ; (child*) -> its wait status, or -errno
extern child_kill       ; (child*): end it and wait, unless it has been waited for

%endif
