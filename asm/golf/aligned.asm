; Golf, 25 bytes: an aligned buffer and a write loop.
;
; Each write is 2 MiB, so on a huge-page tmpfs it covers a whole page, and the
; kernel need not clear that page first. One number serves as the buffer's
; address, its size and its count of lines, because the buffer is placed at 2 MiB.
;
; Gives up: error checks (a failed write is tried again for ever, and one cut short
; at an odd count breaks a line), and arguments (their count is the descriptor).

bits 64

BUFFER_SIZE equ 2 * 1024 * 1024

global _start, bss_address
bss_address equ BUFFER_SIZE

section .bss
buffer: resw BUFFER_SIZE            ; half is never sent: halving the count would cost 2 bytes

section .text
_start:
    mov     esi, buffer             ; 5  a 32-bit address; `lea rsi` takes 7
    mov     edx, esi                ; 2  the size of a write
    mov     ecx, esi                ; 2  the lines to store
    mov     edi, esi                ; 2  where to store them
    mov     ax, `y\n`               ; 4  one line; two, in eax, take 5
    rep stosw                       ; 3
    pop     rdi                     ; 1  argc is 1, and so is standard output
.write:
    mov     eax, edi                ; 2  and so is the number of write
    syscall                         ; 2  keeps rdi, rsi and rdx
    jmp     .write                  ; 2
