; Running another program.

%ifndef CHILD_INC
%define CHILD_INC

%include "include/linux.inc"

; The most variables that a child inherits.
CHILD_VARIABLES equ 3

struc child
    .arguments: resq 4      ; the program's name, one or two arguments, and 0
    .streams:   resd 3      ; what become its descriptors 0, 1 and 2; each above 2, or in place
    .id:        resd 1      ; 0 once it has been waited for
    .failure:   resq 1      ; private, as is the rest
    .environment: resq CHILD_VARIABLES + 1
    .path:      resb PATH_MAX
endstruc

extern child_start      ; (child*) -> 0 or -errno
extern child_wait       ; (child*) -> its wait status, or -errno
extern child_kill       ; (child*): end it and wait, unless it has been waited for

%endif
