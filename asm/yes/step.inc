; Writing in steps that each fill one huge page of a file.

%ifndef STEP_INC
%define STEP_INC

STEP_SIZE equ HUGE_PAGE_SIZE

extern step_finish          ; () -> the file offset reached, a multiple of STEP_SIZE, or -errno
extern step_write_forever   ; (): returns only when refused

%endif
