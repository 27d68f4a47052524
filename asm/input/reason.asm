; The wording of the layer's failures.

%include "include/macros.inc"
%include "input/run.inc"
%include "input/unpack.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "runtime/text.inc"

; Of a wait status.
SIGNAL_BITS equ 0x7f
EXIT_SHIFT  equ 8

string  shrank, "file shrank while it was being read"
string  faulted, "file shrank, or its device failed, while it was being read"
string  bad_surrogate, "invalid UTF-16: a surrogate without its pair"
string  odd_byte, "invalid UTF-16: the input ends in half a character"
string  range_decoded, "a range of UTF-16 or compressed input cannot be read"
string  packed_twice, "this data is compressed twice; unpack it once first"

section .rodata
; From INPUT_SHRANK down.
reasons:
    offsets shrank, faulted, bad_surrogate, odd_byte, range_decoded, packed_twice

; input_fail: report a source's failure, and exit.
;   in:    rdi = source*, not yet closed; rsi = a negative result of the layer
;   out:   does not return
proc input_fail
    alias   input,   rbx
    alias   failure, rbp

    mov     input, rdi
    mov     failure, rsi
    call    error_begin
    invoke  format_print, rdi, "%q: ", [input + source.name]
    mov     rsi, failure
    lea     rax, [input_explain]
    lea     rdx, [reason_of_unpacker]
    cmp     failure, INPUT_UNPACK_FAILED
    cmove   rax, rdx
    cmove   rsi, [input + source.unpacker]
    call    rax
    call    error_end
    jmp     error_exit
endproc

; input_explain: put a failure into words.
;   in:    rdi = output*; rsi = a negative result of the layer, but not INPUT_UNPACK_FAILED
;   out:   rdi is kept
proc input_explain
    alias   failure, rdx

    mov     failure, rsi
    lea_string rsi, "%e"
    cmp     failure, INPUT_SHRANK
    jg      format_print
    cmp     failure, MMAP_REFUSED
    jle     .refused
    neg     failure
    add     failure, INPUT_SHRANK
    offset_at rsi, reasons, failure
    jmp     output_string

.refused:
    lea_string rsi, "cannot use mmap: %e"
    lea_string rax, "cannot use io_uring: %e"
    cmp     failure, URING_REFUSED
    cmovle  rsi, rax
    or      failure, -MAX_ERRNO - 1
    jmp     format_print
endproc

; reason_of_unpacker: say how the program that unpacks a source failed.
;   in:    rdi = output*; rsi = unpacker*
;   out:   rdi is kept
proc reason_of_unpacker
    alias   self,    r10
    alias   program, rdx
    alias   status,  rcx

    mov     self, rsi
    mov     program, [self + unpacker.format]
    mov     status, [self + unpacker.status]
    test    status, status
    js      .not_run
    test    status.b, SIGNAL_BITS
    jnz     .killed
    cmp     qword [self + unpacker.complaint_size], 0
    jne     reason_quote_complaint
    shr     status, EXIT_SHIFT
    lea_string rsi, "%s could not unpack it, and exited with status %u"
    jmp     format_print

.killed:
    and     status.d, SIGNAL_BITS
    lea_string rsi, "%s was killed by signal %u while it unpacked this"
    jmp     format_print

.not_run:
    lea_string rsi, "cannot run %s to unpack it: %e"
    lea_string rax, "cannot run %s to unpack it: %e (threads count as processes; try a lower --jobs)"
    cmp     status, -EAGAIN
    cmove   rsi, rax
    cmp     status, -ENOENT
    jne     format_print
    mov     rcx, program
    lea_string rsi, "this is %s data, and the program %s is not on PATH; install it"
    jmp     format_print
endproc

; reason_quote_complaint: quote the first line that is not empty of what the program said.
;   in:    rdi = output*; rsi = unpacker*
;   out:   rdi is kept
proc reason_quote_complaint
    save    self, target=rdi, first

    mov     self, rsi
    lea     first, [self + unpacker.complaint]
    mov     rsi, [self + unpacker.complaint_size]
    cmp     byte [first], LF
    jne     .measure
    inc     first
    dec     rsi
.measure:
    invoke  text_find, first, rsi, LF
    pass    target, "%s could not unpack it: %Q", [self + unpacker.format], first, rax
    restore
    jmp     format_print
endproc
