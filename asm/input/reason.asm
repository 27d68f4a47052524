; The wording of the layer's failures.

%include "include/macros.inc"
%include "input/run.inc"
%include "runtime/errno.inc"
%include "runtime/text.inc"

; Room for a prefix below and the longest text of an errno.
variable reason_text, 128

string  shrank, "file shrank while it was being read"
string  faulted, "file shrank, or its device failed, while it was being read"
string  bad_surrogate, "invalid UTF-16: a surrogate without its pair"
string  odd_byte, "invalid UTF-16: the input ends in half a character"
string  range_decoded, "a range of UTF-16 input cannot be read; convert it to UTF-8 first"

section .rodata
; From INPUT_SHRANK down.
reasons:
    offsets shrank, faulted, bad_surrogate, odd_byte, range_decoded

; input_reason: put a failure into words.
;   in:    rdi = a negative result of the layer
;   out:   rax = string, valid until the next call
proc input_reason
    alias   prefix, rbx

    cmp     rdi, INPUT_SHRANK
    jg      reason_of_errno
    cmp     rdi, MMAP_REFUSED
    jle     .refused
    mov     rdx, INPUT_SHRANK
    sub     rdx, rdi
    offset_at rax, reasons, rdx
    ret

.refused:
    save    prefix
    lea_string prefix, "cannot use mmap: "
    lea_string rax, "cannot use io_uring: "
    cmp     rdi, URING_REFUSED
    cmovle  prefix, rax
    or      rdi, -MAX_ERRNO - 1
    call    reason_of_errno
    mov     rdx, rax

    mov     rdi, prefix
    call    text_length
    mov     rsi, prefix
    mov     rcx, rax
    lea     rdi, [reason_text]
    rep movsb
    mov     rsi, rdx
.next_byte:
    movsb
    cmp     byte [rdi - 1], 0
    jne     .next_byte
    lea     rax, [reason_text]
    restore
    ret
endproc

; reason_of_errno: put an error number into words.
;   in:    rdi = -errno
;   out:   rax = string
proc reason_of_errno
    call    errno_text
    lea_string rdx, "Unknown error"
    test    rax, rax
    cmovz   rax, rdx
    ret
endproc
