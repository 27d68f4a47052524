; map-pages THREADS <FILE: the kernel's part of reading a cached file through a mapping.
;
; Each thread maps its share of the file's pages and unmaps them again, but reads only
; one byte in 64 KiB: a fault maps that much around it, and faults are faster than
; MADV_POPULATE_READ. The bytes of the file that were covered are printed.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/format.inc"
%include "runtime/memory.inc"
%include "runtime/output.inc"
%include "runtime/process.inc"
%include "probes/probe.inc"

FAULT_AROUND equ 64 * KIB

; A thread maps this much, and then unmaps it.
SLICE_SIZE equ 16 * MIB

variable pages_threads, 8
variable pages_file, stat_size
variable pages_mapping, 8
variable pages_cursor, 8

constant tool_name
    db      "map-pages", 0

; main: map standard input at a multiple of 2 MiB, and share it among the threads.
;   in:    edi = argc; rsi = argv
;   out:   eax = 0
proc main
    invoke  probe_arguments, rdi, rsi, 1, "THREADS", &[pages_threads]
    sys     SYS_fstat, STDIN_FILENO, &[pages_file]
    invoke  probe_check, rax, "fstat"

    ; This only reserves aligned addresses, to map the file over.
    invoke  memory_take_huge, [pages_file + stat.st_size]
    sys     SYS_mmap, rax, [pages_file + stat.st_size], PROT_READ, MAP_SHARED | MAP_FIXED, \
            STDIN_FILENO, 0
    invoke  probe_check, rax, "mmap"
    mov     [pages_mapping], rax

    invoke  probe_parallel, &[pages_visit], [pages_threads]
    invoke  format_print, &[output_stdout], `%u\n`, rax
    xor     eax, eax
    ret
endproc

; pages_visit: map and unmap slices of the file until none is left.
;   in:    nothing
;   out:   rax = their bytes
;   fails: prints a message and exits
proc pages_visit
    alias   slice,  rdi
    alias   size,   rsi
    alias   offset, rcx
    save    total

    xor     total.d, total.d
.next_slice:
    mov     eax, SLICE_SIZE
    mov     slice, rax
    lock xadd [pages_cursor], slice
    mov     size, [pages_file + stat.st_size]
    sub     size, slice
    jle     .done
    cmp     size, rax
    cmova   size, rax
    add     total, size
    add     slice, [pages_mapping]
    xor     offset.d, offset.d
.next_fault:
    movzx   eax, byte [slice + offset]
    add     offset, FAULT_AROUND
    cmp     offset, size
    jb      .next_fault

    sys     SYS_madvise, rdi, rsi, MADV_DONTNEED
    invoke  probe_check, rax, "madvise"
    jmp     .next_slice
.done:
    mov     rax, total
    restore
    ret
endproc
