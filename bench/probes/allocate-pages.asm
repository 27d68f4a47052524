; allocate-pages SIZE >FILE: the kernel's part of writing a file on a tmpfs.
;
; fallocate gives the file SIZE bytes of pages without filling them. A kernel with
; init_on_alloc zeroes them, as it does for a write. On a disk, fallocate would
; allocate blocks and no pages.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/process.inc"
%include "probes/probe.inc"

variable allocate_size, 8

constant tool_name
    db      "allocate-pages", 0

; main: allocate the pages of standard output.
;   in:    edi = argc; rsi = argv
;   out:   eax = 0
proc main
    invoke  probe_arguments, rdi, rsi, 1, "SIZE", &[allocate_size]
    sys     SYS_fallocate, STDOUT_FILENO, 0, 0, [allocate_size]
    pass    rax, "fallocate"
    jmp     probe_check
endproc
