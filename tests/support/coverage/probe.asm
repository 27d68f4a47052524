; Instruction coverage from inside the process, by one-shot breakpoints.
;
; A tool linked with this file starts at probe_start, which puts int3 on every
; instruction that no process has run yet. The SIGTRAP handler notes the hit in
; shared memory, puts the byte back and resumes. There is no tracer, so the tool can
; still run under strace or an emulator. The memory is a System V segment, because
; the tools never ask for one: a test that fails mmap or open leaves the probe alone.
;
; `measure` fills in probe_settings after the link, and makes the code writable.

%include "include/macros.inc"
%include "include/linux.inc"

extern _start, __ehdr_start

PROBE_SPAN    equ 256 * KIB         ; addresses per tool, counted from its ELF header
PROBE_SEGMENT equ 8 * PROBE_SPAN

; Named apart from linux.inc, which holds only what the tools use.
PROBE_SHMGET    equ 29
PROBE_SHMAT     equ 30
PROBE_CREATE    equ 0o1666          ; some tests run a tool as another user
PROBE_SIGTRAP   equ 5
PROBE_FLAGS     equ 0x04000004      ; SA_RESTORER | SA_SIGINFO
PROBE_SAVED_RIP equ 168             ; in a ucontext
PROBE_INT3      equ 0xcc

struc settings
    .mark:   resb 16
    .key:    resd 1
    .slot:   resd 1                 ; this tool's offset in the segment
    .first:  resd 1                 ; the addresses of its code
    .end:    resd 1
    .starts: resb PROBE_SPAN        ; 1 where an instruction starts
endstruc

constant probe_settings, 8
    db      "probe settings.", 0
    times   settings_size - settings.key db 0

variable probe_hits, 8
variable probe_originals, PROBE_SPAN

; probe_start: set the breakpoints and start the tool. If anything is refused, it
; runs without them.
;   in:    rsp = the kernel's start-up block
;   out:   does not return
proc probe_start
    alias   hits,      rbx
    alias   address,   rcx
    alias   image,     rsi
    alias   starts,    rdi
    alias   originals, rdx

    xor     edx, edx
    call    probe_attach
    test    rax, rax
    js      _start
    mov     hits.d, [probe_settings + settings.slot]
    add     hits, rax
    mov     [probe_hits], hits
    call    probe_catch_traps
    test    rax, rax
    js      _start

    lea     image, [__ehdr_start]
    lea     starts, [probe_settings + settings.starts]
    lea     originals, [probe_originals]
    mov     address.d, [probe_settings + settings.first]
.next_address:
    mov     al, [starts + address]
    cmp     al, [hits + address]
    jbe     .leave_alone
    mov     al, PROBE_INT3
    xchg    al, [image + address]
    mov     [originals + address], al
.leave_alone:
    inc     address.d
    cmp     address.d, [probe_settings + settings.end]
    jb      .next_address
    jmp     _start
endproc

; probe_attach: map the segment.
;   in:    edx = flags for shmget
;   out:   rax = its address
;   fails: rax = -errno
proc probe_attach
    mov     edi, [probe_settings + settings.key]
    mov     esi, PROBE_SEGMENT
    sys     PROBE_SHMGET
    mov     edi, eax
    xor     esi, esi
    xor     edx, edx
    sys     PROBE_SHMAT
    ret
endproc

; probe_catch_traps: make probe_note the handler of SIGTRAP.
;   in:    nothing
;   out:   rax = 0
;   fails: rax = -errno
proc probe_catch_traps
    ; A sigaction, last field first: mask, restorer, flags, handler.
    push    0
    lea     rax, [.resume]
    push    rax
    push    PROBE_FLAGS
    lea     rax, [probe_note]
    push    rax
    mov     edi, PROBE_SIGTRAP
    mov     rsi, rsp
    xor     edx, edx
    mov     r10d, 8
    sys     SYS_rt_sigaction
    add     rsp, 4 * 8
    ret

.resume:
    sys     SYS_rt_sigreturn
endproc

; probe_note: note a hit, and run the instruction after all. Two threads may do
; this for one instruction at once.
;   in:    rdx = ucontext*
;   out:   nothing
proc probe_note
    alias   address, rcx
    alias   image,   rsi

    dec     qword [rdx + PROBE_SAVED_RIP]
    lea     image, [__ehdr_start]
    mov     address, [rdx + PROBE_SAVED_RIP]
    sub     address, image
    mov     rax, [probe_hits]
    mov     byte [rax + address], 1
    lea     rax, [probe_originals]
    mov     al, [rax + address]
    mov     [image + address], al
    ret
endproc

; probe_dump: the entry point of a program of its own, which creates the segment
; if need be and copies it to standard output, a file.
;   in:    nothing
;   out:   does not return; exit status 0 if all was written
proc probe_dump
    mov     edx, PROBE_CREATE
    call    probe_attach
    mov     edi, STDOUT_FILENO
    mov     rsi, rax
    mov     edx, PROBE_SEGMENT
    sys     SYS_write
    xor     edi, edi
    cmp     rax, rdx
    setne   dil
    sys     SYS_exit_group
endproc
