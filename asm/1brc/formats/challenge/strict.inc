; The rules of the One Billion Row Challenge.

%ifndef STRICT_INC
%define STRICT_INC

STRICT_MAX_NAME  equ 100

extern strict_name_end  ; (start, end of a line) -> its semicolon if it is a challenge row, or 0
extern strict_check     ; (start, end of a line, limit of the text) -> a PROBLEM or 0

%endif
