; Descriptors. Short writes, EINTR and EAGAIN are handled here, once.

%ifndef IO_INC
%define IO_INC

extern io_open          ; (path) -> a read-only descriptor above 2, or -errno
extern io_lift          ; (a new fd, or -errno) -> as io_open
extern io_close         ; (fd)
extern io_read          ; (fd, buffer, size) -> bytes, 0 at the end, or -errno
extern io_write_all     ; (fd, bytes, size) -> 0 or -errno
extern io_retry         ; (fd, POLLIN or POLLOUT, -errno) -> 0 to try again, or -errno
extern io_is_terminal   ; (fd) -> 1 or 0

%endif
