; Golf, 80 bytes: a whole ELF64 file, laid out by hand.
;
; The file header takes 64 bytes and a program header 56, but Linux reads few of
; their fields. The program header starts at byte 24, inside the file header, so
; that each field from there on serves both. The code lives in what neither needs.
;
; That code pushes 64 KiB of lines on the stack, and writes 32 KiB at a time. It
; counts on Linux to start a static program with zero in every register but rsp.
;
; Gives up: error checks (a failed write is tried again for ever, and one cut short
; at an odd count breaks a line), arguments (their count is the descriptor), and
; every tool that takes ELF at its word, such as readelf, gdb and QEMU.

bits 64

ET_EXEC   equ 2
EM_X86_64 equ 62
PT_LOAD   equ 1
PF_R_X    equ 5

; e_entry lies over p_type and p_flags. That fixes the entry point, and with it the
; file's address, since the entry is its second byte.
org PF_R_X << 32

    db      0x7f                    ; 1  the magic number starts
_start:
    db      "ELF"                   ; 3  and goes on: as code, three harmless REX prefixes

    ; The rest of e_ident: class, byte order and version, which Linux ignores.
    pop     rdi                     ; 1  argc is 1, and so is standard output
.next_line:
    push    word `y\n`              ; 4  a 16-bit push moves rsp by 2
    inc     dx                      ; 3
    jns     .next_line              ; 2  until rdx is 32,768: the size of a write
    jmp     short filled            ; 2  over the fields that count

    dw      ET_EXEC                 ; 2  e_type
    dw      EM_X86_64               ; 2  e_machine
    dd      0                       ; 4  e_version, ignored

program_header:
    dd      PT_LOAD, PF_R_X         ; 8  e_entry              p_type, p_flags
    dq      program_header - $$     ; 8  e_phoff              p_offset
    dq      program_header          ; 8  e_shoff, ignored     p_vaddr
    times 6 db 0                    ; 6  e_flags, e_ehsize    p_paddr, all ignored
    dw      end - program_header    ; 2  e_phentsize

    ; A segment of one byte is enough: the kernel maps the whole page around it.
    dq      1                       ; 8  e_phnum, no sections p_filesz
    dq      1                       ; 8                       p_memsz

    ; p_align, ignored.
filled:
    push    rsp                     ; 1
    pop     rsi                     ; 1  `mov rsi, rsp` takes 3
.write:
    mov     eax, edi                ; 2  1 is the number of write, too
    syscall                         ; 2  keeps rdi, rsi and rdx
    jmp     .write                  ; 2
end:
