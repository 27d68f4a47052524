; The wording of the errors that files, pipes, sockets and memory can give, as
; users know it from other tools.

%include "include/macros.inc"
%include "runtime/errno.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"

; Each row is an errno and its string. A zero ends the table.
section .rodata
wordings:
    db   1, "Operation not permitted", 0
    db   2, "No such file or directory", 0
    db   3, "No such process", 0
    db   4, "Interrupted system call", 0
    db   5, "Input/output error", 0
    db   6, "No such device or address", 0
    db   7, "Argument list too long", 0
    db   9, "Bad file descriptor", 0
    db  11, "Resource temporarily unavailable", 0
    db  12, "Cannot allocate memory", 0
    db  13, "Permission denied", 0
    db  14, "Bad address", 0
    db  16, "Device or resource busy", 0
    db  17, "File exists", 0
    db  19, "No such device", 0
    db  20, "Not a directory", 0
    db  21, "Is a directory", 0
    db  22, "Invalid argument", 0
    db  23, "Too many open files in system", 0
    db  24, "Too many open files", 0
    db  25, "Inappropriate ioctl for device", 0
    db  26, "Text file busy", 0
    db  27, "File too large", 0
    db  28, "No space left on device", 0
    db  29, "Illegal seek", 0
    db  30, "Read-only file system", 0
    db  32, "Broken pipe", 0
    db  34, "Numerical result out of range", 0
    db  36, "File name too long", 0
    db  38, "Function not implemented", 0
    db  39, "Directory not empty", 0
    db  40, "Too many levels of symbolic links", 0
    db  61, "No data available", 0
    db  74, "Bad message", 0
    db  75, "Value too large for defined data type", 0
    db  77, "File descriptor in bad state", 0
    db  89, "Destination address required", 0
    db  90, "Message too long", 0
    db  95, "Operation not supported", 0
    db 100, "Network is down", 0
    db 101, "Network is unreachable", 0
    db 103, "Software caused connection abort", 0
    db 104, "Connection reset by peer", 0
    db 105, "No buffer space available", 0
    db 107, "Transport endpoint is not connected", 0
    db 108, "Cannot send after transport endpoint shutdown", 0
    db 110, "Connection timed out", 0
    db 111, "Connection refused", 0
    db 112, "Host is down", 0
    db 113, "No route to host", 0
    db 116, "Stale file handle", 0
    db 117, "Structure needs cleaning", 0
    db 121, "Remote I/O error", 0
    db 122, "Disk quota exceeded", 0
    db 123, "No medium found", 0
    db 125, "Operation canceled", 0
    db 126, "Required key not available", 0
    db 127, "Key has expired", 0
    db   0

; errno_print: print the wording of an error, or else its number.
;   in:    rdi = output*; rsi = -errno
;   out:   rdi is kept
proc errno_print
    alias   wanted, rdx
    alias   cursor, rsi

    mov     wanted, rsi
    neg     wanted
    lea     cursor, [wordings]
.next_row:
    movzx   eax, byte [cursor]
    inc     cursor
    test    eax, eax
    jz      .unknown
    cmp     rax, wanted
    je      output_string
.next_byte:
    inc     cursor
    cmp     byte [cursor - 1], 0
    jne     .next_byte
    jmp     .next_row

.unknown:
    pass    rdi, "Unknown error %u", wanted
    jmp     format_print
endproc
