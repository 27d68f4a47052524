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
    mov     edx, 1
    lea_string rcx, "SIZE"
    lea     r8, [allocate_size]
    call    probe_arguments
    mov     edi, STDOUT_FILENO
    xor     esi, esi
    xor     edx, edx
    mov     r10, [allocate_size]
    sys     SYS_fallocate
    mov     rdi, rax
    lea_string rsi, "fallocate"
    jmp     probe_check
endproc
