; What the shared options have set. Zero is the default of each.

%ifndef SETTINGS_INC
%define SETTINGS_INC

; In the order of METHOD_NAMES.
METHOD_AUTO  equ 0
METHOD_MMAP  equ 1
METHOD_READ  equ 2
METHOD_URING equ 3
METHOD_SPLICE equ 4     ; sets settings_splice, and leaves files to METHOD_AUTO

PROGRESS_OFF       equ 0
PROGRESS_WHEN_SLOW equ 1    ; a tool's own default: after a second, if standard error is a terminal
PROGRESS_ON        equ 3    ; has that bit too, so that the option only adds one

extern settings_jobs, settings_read_size    ; 64 bits
extern settings_method, settings_progress, settings_collapse, settings_debug    ; bytes
extern settings_splice                      ; a byte

%endif
