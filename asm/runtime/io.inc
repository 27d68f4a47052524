; Descriptors. Short writes, EINTR and EAGAIN are handled here, once.

%ifndef IO_INC
%define IO_INC

; The least that a read of a pipe or socket may ask for. One in packet mode discards
; the part of a packet that does not fit. GNU's tools ask for as much.
IO_READ_SIZE equ 256 * KIB

; The size to which pipes are enlarged. Linux allows 1 MiB, but by default all the
; pipes of a user may hold only 64 MiB; beyond that, new ones get two pages.
IO_PIPE_SIZE equ 256 * KIB

extern io_open          ; (path) -> a read-only descriptor above 2, or -errno
extern io_open_operand  ; (path or "-") -> the same, or standard input
extern io_regular_size  ; (path or "-") -> the bytes of a regular file, else -1
extern io_lift          ; (a new fd, or -errno) -> as io_open
extern io_close         ; (fd)
extern io_read          ; (fd, buffer, size) -> bytes, 0 at the end, or -errno
extern io_write_all     ; (fd, bytes, size) -> 0 or -errno
extern io_retry         ; (fd, POLLIN or POLLOUT, -errno) -> 0 to try again, or -errno
extern io_poll          ; (fd, POLLIN or POLLOUT, milliseconds or -1) -> 1 if it is ready, 0, or -errno
extern io_enlarge_pipe  ; (fd) -> its size, at least IO_PIPE_SIZE, or -errno
extern io_is_terminal   ; (fd) -> 1 or 0

%endif
