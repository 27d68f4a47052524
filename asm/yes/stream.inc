; The endless stream of lines, and how far standard output has got in it.

%ifndef STREAM_INC
%define STREAM_INC

extern stream_line_size     ; bytes, with the newline
extern stream_open          ; (operands, ended by 0)
extern stream_write_lines   ; () -> bytes written by one plain write
extern stream_write         ; (size up to 2 MiB) -> 0, or -errno if writev is refused
extern stream_copy          ; (fd, size up to 2 MiB, bytes to skip) -> bytes or -errno
extern stream_advance       ; (bytes that have reached standard output in another way)

%endif
