; Bare texts that look as if they were meant otherwise.

%ifndef SUSPECT_INC
%define SUSPECT_INC

%include "1brc/plan/term.inc"

PATTERN_NONE    equ 0
PATTERN_WILD    equ 1       ; like /blog/*, %tea% or 5xx
PATTERN_REGULAR equ 2

extern suspect_judge        ; (condition*, heading* or 0); or a usage error
extern suspect_pattern      ; (padded string, size) -> a PATTERN
extern suspect_next_item    ; (padded string) -> rax = the end of a list's first item, rdx = the next

%endif
