; The parts of the x86-64 Linux interface that the tools use, under the
; kernel's own names.

%ifndef LINUX_INC
%define LINUX_INC

SYS_read              equ 0
SYS_write             equ 1
SYS_open              equ 2
SYS_close             equ 3
SYS_stat              equ 4
SYS_fstat             equ 5
SYS_poll              equ 7
SYS_lseek             equ 8
SYS_mmap              equ 9
SYS_mprotect          equ 10
SYS_munmap            equ 11
SYS_brk               equ 12
SYS_rt_sigaction      equ 13
SYS_rt_sigprocmask    equ 14
SYS_rt_sigreturn      equ 15
SYS_ioctl             equ 16
SYS_pread64           equ 17
SYS_writev            equ 20
SYS_pipe              equ 22
SYS_madvise           equ 28
SYS_dup2              equ 33
SYS_nanosleep         equ 35
SYS_socketpair        equ 53
SYS_clone             equ 56
SYS_vfork             equ 58
SYS_execve            equ 59
SYS_exit              equ 60
SYS_wait4             equ 61
SYS_kill              equ 62
SYS_fcntl             equ 72
SYS_getrlimit         equ 97
SYS_fstatfs           equ 138
SYS_prctl             equ 157
SYS_gettid            equ 186
SYS_futex             equ 202
SYS_sched_setaffinity equ 203
SYS_sched_getaffinity equ 204
SYS_fadvise64         equ 221
SYS_clock_gettime     equ 228
SYS_exit_group        equ 231
SYS_unshare           equ 272
SYS_splice            equ 275
SYS_tee               equ 276
SYS_fallocate         equ 285
SYS_pipe2             equ 293
SYS_getcpu            equ 309
SYS_preadv2           equ 327
SYS_io_uring_setup    equ 425
SYS_io_uring_enter    equ 426

; A result from -MAX_ERRNO to -1 is an error.
MAX_ERRNO    equ 4095
EPERM        equ 1
ENOENT       equ 2
EINTR        equ 4
EBADF        equ 9
EAGAIN       equ 11
ENOMEM       equ 12
EACCES       equ 13
EBUSY        equ 16
ENODEV       equ 19
ENOTDIR      equ 20
EINVAL       equ 22
ENOSPC       equ 28
EPIPE        equ 32
ENOSYS       equ 38
EMSGSIZE     equ 90
ENOBUFS      equ 105
EOPNOTSUPP   equ 95
EDQUOT       equ 122
ECANCELED    equ 125

STDIN_FILENO  equ 0
STDOUT_FILENO equ 1
STDERR_FILENO equ 2

PAGE_SIZE      equ 4096
HUGE_PAGE_SIZE equ 2 * 1024 * 1024
PATH_MAX       equ 4096
PIPE_BUF       equ 4096
INT_MAX        equ 0x7fffffff

O_RDONLY   equ 0
O_NOCTTY   equ 0o400
O_NONBLOCK equ 0o4000
O_CLOEXEC  equ 0o2000000

F_DUPFD_CLOEXEC equ 1030
F_SETPIPE_SZ equ 1031
F_GETPIPE_SZ equ 1032

POSIX_FADV_SEQUENTIAL equ 2
RWF_NOWAIT            equ 8

SEEK_SET equ 0
SEEK_CUR equ 1

TCGETS     equ 0x5401
TIOCGWINSZ equ 0x5413

struc winsize
    .ws_row:    resw 1
    .ws_col:    resw 1
    .ws_xpixel: resw 1
    .ws_ypixel: resw 1
endstruc

POLLIN  equ 1
POLLOUT equ 4

PROT_NONE     equ 0
PROT_READ     equ 1
PROT_WRITE    equ 2
MAP_SHARED    equ 1
MAP_PRIVATE   equ 2
MAP_FIXED     equ 0x10
MAP_ANONYMOUS equ 0x20
MADV_DONTNEED equ 4
MADV_HUGEPAGE equ 14
MADV_POPULATE_READ equ 22
MADV_POPULATE_WRITE equ 23
MADV_COLLAPSE equ 25

CLONE_VM             equ 0x100
CLONE_FS             equ 0x200
CLONE_FILES          equ 0x400
CLONE_SIGHAND        equ 0x800
CLONE_THREAD         equ 0x10000
CLONE_SYSVSEM        equ 0x40000
CLONE_PARENT_SETTID  equ 0x100000
CLONE_CHILD_CLEARTID equ 0x200000

FUTEX_WAIT equ 0
FUTEX_WAKE equ 1

CLOCK_MONOTONIC equ 1

RLIMIT_AS     equ 9
RLIM_INFINITY equ -1

SIGBUS      equ 7
SIGKILL     equ 9
SIGPIPE     equ 13
SIGCHLD     equ 17
SIG_BLOCK   equ 0
SIG_UNBLOCK equ 1
SIGSET_SIZE equ 8
SA_RESTORER equ 0x04000000
SA_NODEFER  equ 0x40000000

AF_UNIX       equ 1
SOCK_STREAM   equ 1
SOCK_NONBLOCK equ O_NONBLOCK

FALLOC_FL_KEEP_SIZE equ 1
PR_SET_PDEATHSIG    equ 1
PR_SET_TIMERSLACK   equ 29
RLIMIT_FSIZE        equ 1

EXT4_SUPER_MAGIC equ 0xef53
TMPFS_MAGIC      equ 0x01021994

AT_RANDOM equ 25

S_IFMT   equ 0o170000
S_IFREG  equ 0o100000
S_IFDIR  equ 0o040000
S_IFCHR  equ 0o020000
S_IFIFO  equ 0o010000

struc stat
    .st_dev:     resq 1
    .st_ino:     resq 1
    .st_nlink:   resq 1
    .st_mode:    resd 1
    .st_uid:     resd 1
    .st_gid:     resd 2
    .st_rdev:    resq 1
    .st_size:    resq 1
    .st_blksize: resq 1
    .st_blocks:  resq 1
    .st_atim:    resq 2
    .st_mtim:    resq 2
    .st_ctim:    resq 2
    .reserved:   resq 3
endstruc

struc statfs
    .f_type: resq 1
    .others: resq 14
endstruc

struc iovec
    .iov_base: resq 1
    .iov_len:  resq 1
endstruc

struc pollfd
    .fd:      resd 1
    .events:  resw 1
    .revents: resw 1
endstruc

struc timespec
    .tv_sec:  resq 1
    .tv_nsec: resq 1
endstruc

struc rlimit
    .rlim_cur: resq 1
    .rlim_max: resq 1
endstruc

struc sigaction
    .sa_handler:  resq 1
    .sa_flags:    resq 1
    .sa_restorer: resq 1
    .sa_mask:     resq 1
endstruc

struc termios
    .flags: resd 4
    .line:  resb 1
    .cc:    resb 19
endstruc

%endif
