; Rows become output: made in blocks by several threads, and written in order.

%ifndef BLOCKS_INC
%define BLOCKS_INC

MAX_JOBS equ 64

extern blocks_run       ; (rows, threads or 0 to choose): a failed write is fatal

%endif
