; Golf, 16 bytes: the smallest entry.
;
; It pushes lines on the stack, and writes 32 KiB of them at a time. Two habits of
; `syscall` save bytes. It keeps the flags, so one conditional jump both ends the
; filling and closes the write loop. And it leaves its return address in rcx: the
; code is placed so that the low 16 bits of that address spell the line.
;
; Linux starts a static program with zero in every register but rsp, and with the
; flags clear. So the first write is empty, and serves only to set rcx.
;
; Gives up: error checks (a failed write is tried again for ever, and one cut short
; at an odd count breaks a line), arguments (their count is the descriptor), and
; the freedom to be linked anywhere: the line is in the address, not in .text.
; It needs a real `syscall`: QEMU's user mode does not set rcx.

bits 64

global _start, text_address
text_address equ 0x400000 + `y\n` - (_start.check - _start)

section .text align=1
_start:
    pop     rdi                     ; 1  argc is 1, and so is standard output
.write:
    push    rsp                     ; 1
    pop     rsi                     ; 1  `mov rsi, rsp` takes 3
    mov     eax, edi                ; 2  1 is the number of write, too
    syscall                         ; 2  rcx = .check
.check:
    js      .write                  ; 2  once rdx is 32,768, and from then on
    push    cx                      ; 2  one line; a constant takes 4
    inc     dx                      ; 3  half of the lines are sent; `add dx, 2` takes 4
    jmp     .check                  ; 2
