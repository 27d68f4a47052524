; Exact numbers as decimal text.

%ifndef DECIMAL_INC
%define DECIMAL_INC

%include "1brc/aggregate/ratio.inc"

; These write to FIGURE_ROOM bytes at rdi, and return the end of the text.
extern decimal_write_form    ; (room, ratio*, rax, rdx, ecx = a form, r8 = decimals): rounded
extern decimal_write_integer ; (room, integer*, its words, its decimals, decimals to write)
extern decimal_write_shortest ; (room, integer*, its words, its decimals) -> its size, without needless zeros

; (text, ratio.numerator*, most digits before the point, after it, decimals of the result)
; -> the byte after the number, or 0
extern decimal_read

%endif
