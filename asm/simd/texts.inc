; A list of texts, as the kernels that work across rows take it.

%ifndef TEXTS_INC
%define TEXTS_INC

TEXTS_AT_MOST equ 256
; Each array of such a list has room for this many more, which a kernel may read and overwrite.
TEXTS_SPARE   equ 64

struc text_list
    .starts: resq TEXTS_AT_MOST + TEXTS_SPARE
    .sizes:  resd TEXTS_AT_MOST + TEXTS_SPARE
endstruc

%endif
