; Golf, 27 bytes: writev.
;
; One call sends the same 32 KiB 128 times. The writes are large, and their source
; is small enough to stay in the cache. The lines and the list of segments are both
; built by `push`, the shortest store there is.
;
; Linux starts a static program with zero in every register but rsp. Counting up
; from there until the sign turns ends a loop, and leaves a useful number behind.
;
; Gives up: error checks (a failed write is tried again for ever, and one cut short
; at an odd count breaks a line), and arguments (their count is the descriptor).

bits 64

STDOUT_FILENO equ 1
SYS_writev    equ 20

global _start

section .text
_start:
    pop     rdi                     ; 1  argc is 1, and so is standard output
.next_line:
    push    word `y\n`              ; 4  a 16-bit push moves rsp by 2
    inc     bx                      ; 3
    jns     .next_line              ; 2  until rbx is 32,768: the segment's size
    push    rsp                     ; 1
    pop     rsi                     ; 1  `mov rsi, rsp` takes 3
.next_segment:
    push    rbx                     ; 1  iov_len
    push    rsi                     ; 1  iov_base
    inc     dl                      ; 2
    jns     .next_segment           ; 2  until rdx is 128: the count of segments
    push    rsp                     ; 1
    pop     rsi                     ; 1  the list
.write:
    lea     eax, [rdi + SYS_writev - STDOUT_FILENO] ; 3  `mov eax` takes 5
    syscall                         ; 2  keeps rdi, rsi and rdx
    jmp     .write                  ; 2
