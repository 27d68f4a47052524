"""How each system call can plausibly fail, and which failures a tool must ride out."""

# The first error is tried at more moments than the others.
ERRORS = {
    "clock_gettime": ["EPERM"],
    "clone": ["EAGAIN", "ENOMEM"],
    "close": ["EIO"],
    "dup2": ["EMFILE"],
    "fadvise64": ["EINVAL"],
    "fallocate": ["EOPNOTSUPP", "ENOSPC"],
    "fcntl": ["EPERM"],
    "fstat": ["EIO"],
    "fstatfs": ["ENOSYS"],
    "futex": ["EINTR"],
    "getcpu": ["ENOSYS"],
    "getrlimit": ["EPERM"],
    "io_uring_enter": ["ENOMEM", "EINTR", "EAGAIN", "EBUSY"],
    "io_uring_setup": ["EPERM", "ENOSYS"],
    "ioctl": ["ENOTTY"],
    "kill": ["EPERM"],
    "lseek": ["ESPIPE", "EINVAL"],
    "madvise": ["EINVAL", "ENOMEM"],
    "mmap": ["ENOMEM", "ENODEV"],
    "mprotect": ["ENOMEM"],
    "munmap": ["ENOMEM"],
    "nanosleep": ["EPERM", "EINTR"],
    "open": ["EMFILE", "EACCES", "EINTR"],
    "pipe": ["EMFILE"],
    "pipe2": ["EMFILE"],
    "poll": ["ENOMEM", "EINTR"],
    "prctl": ["EINVAL"],
    "preadv2": ["EAGAIN", "EIO"],
    "pread64": ["EIO", "EINTR"],
    "read": ["EIO", "EINTR", "EAGAIN"],
    "rt_sigaction": ["EPERM"],
    "rt_sigprocmask": ["EPERM"],
    "sched_getaffinity": ["EINVAL"],
    "sched_setaffinity": ["EPERM"],
    "socketpair": ["EAFNOSUPPORT"],
    "splice": ["EINVAL", "EINTR", "EAGAIN"],
    "stat": ["EIO"],
    "tee": ["EINVAL", "EINTR", "EAGAIN"],
    "unshare": ["EPERM"],
    "vfork": ["EAGAIN", "ENOMEM"],
    "wait4": ["ECHILD", "EINTR"],
    "write": ["ENOSPC", "EINTR", "EAGAIN"],
    "writev": ["ENOSPC", "EINTR", "EAGAIN"],
}

# brk has no error to inject, so the memory limits reach it. shmget and shmat belong to
# the coverage probe.
CANNOT_FAIL = {"brk", "execve", "exit", "exit_group", "getpid", "gettid", "restart_syscall",
               "rt_sigreturn", "sched_yield", "shmat", "shmget"}

# These say "try again".
TRANSIENT = {(call, error) for call, errors in ERRORS.items() for error in errors
             if error in ("EINTR", "EAGAIN", "EBUSY") and call not in ("clone", "vfork")}

# These only make a tool faster or safer: it must go on without them, unless an option forced them.
OPTIONAL = {"clock_gettime", "clone", "fadvise64", "fallocate", "fstatfs", "getcpu", "getrlimit",
            "io_uring_enter", "io_uring_setup", "madvise", "mmap", "mprotect", "munmap",
            "nanosleep", "pipe", "pipe2", "prctl", "preadv2", "rt_sigaction", "rt_sigprocmask",
            "sched_getaffinity", "sched_setaffinity", "socketpair", "splice", "tee", "unshare"}
