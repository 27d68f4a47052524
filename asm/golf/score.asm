; Golf, 17 bytes: the entry with the best score. Read tiny.asm first.
;
; One byte more buys writes eight times as large. The return address that `syscall`
; leaves in rcx now has two uses: its low 16 bits spell the line, and the whole of
; it is the limit for the size. The address is odd, as 'y' is; the size stops one
; above it, and so holds whole lines.
;
; About 256 KiB is large enough to make a call's own cost vanish, and small
; enough to stay in the second-level cache.
;
; Gives up: error checks (a failed write is tried again for ever, and one cut short
; at an odd count breaks a line), arguments (their count is the descriptor), and
; the freedom to be linked anywhere: line and size are in the address, not in .text.
; It needs a real `syscall`: QEMU's user mode does not set rcx.

bits 64

global _start, text_address
text_address equ 256 * 1024 + `y\n` - (_start.check - _start)

section .text align=1
_start:
    pop     rdi                     ; 1  argc is 1, and so is standard output
.write:
    push    rsp                     ; 1
    pop     rsi                     ; 1  `mov rsi, rsp` takes 3
    mov     eax, edi                ; 2  1 is the number of write, too
    syscall                         ; 2  empty the first time; rcx = .check
.check:
    cmp     edx, ecx                ; 2
    ja      .write                  ; 2
    push    cx                      ; 2  one line; a constant takes 4
    inc     edx                     ; 2  half of the lines are sent; `add edx, 2` takes 3
    jmp     .check                  ; 2
