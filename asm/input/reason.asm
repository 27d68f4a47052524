; The wording of the layer's failures.

%include "include/macros.inc"
%include "input/run.inc"
%include "input/program.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "runtime/text.inc"

; Of a wait status.
SIGNAL_BITS equ 0x7f
EXIT_SHIFT  equ 8

%define DAMAGED "gzip data is damaged: "

string  shrank, "file shrank while it was being read"
string  faulted, "file shrank, or its device failed, while it was being read"
string  bad_surrogate, "invalid UTF-16: a surrogate without its pair"
string  odd_byte, "invalid UTF-16: the input ends in half a character"
string  range_decoded, "a range of UTF-16 or compressed input cannot be read"
string  packed_twice, "this data is compressed twice; unpack it once first"
string  lz4_frames, "lz4 data is cut short, or is followed by bytes that are no frame"
string  gzip_cut, "gzip data is cut short"
string  gzip_stray, DAMAGED, "it has bytes that begin no member"
string  gzip_header, DAMAGED, "a member's header is wrong"
string  gzip_block, DAMAGED, "a block's header is wrong"
string  gzip_code, DAMAGED, "a code stands for nothing"
string  gzip_distance, DAMAGED, "a match begins before its member"
string  gzip_crc, DAMAGED, "a member's CRC is wrong"
string  gzip_length, DAMAGED, "a member's length is wrong"
string  bgzf_unended, "gzip data is cut short: it is BGZF, and lacks the end marker"

section .rodata
; From INPUT_SHRANK down.
reasons:
    offsets shrank, faulted, bad_surrogate, odd_byte, range_decoded, packed_twice
    offsets lz4_frames, gzip_cut, gzip_stray, gzip_header, gzip_block, gzip_code, gzip_distance
    offsets gzip_crc, gzip_length, bgzf_unended

; input_fail: report a source's failure, and exit.
;   in:    rdi = source*, not yet closed; rsi = a negative result of the layer
;   out:   does not return
proc input_fail
    save    input=rdi, failure=rsi

    invoke  error_compose, "%q: ", [input + source.name]
    mov     rsi, failure
    lea     rax, [input_explain]
    lea     rdx, [reason_of_program]
    cmp     failure, INPUT_UNPACK_FAILED
    cmove   rax, rdx
    cmove   rsi, [input + source.unpacker]
    call    rax
    jmp     error_end_fatal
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

; reason_of_program: say how the program that unpacks a source failed.
;   in:    rdi = output*; rsi = program*
;   out:   rdi is kept
proc reason_of_program
    alias   self,    r10
    alias   name,    rdx
    alias   status,  rcx

    mov     self, rsi
    mov     name, [self + unpacker.format]
    mov     status, [self + program.status]
    test    status, status
    js      .not_run
    test    status.b, SIGNAL_BITS
    jnz     .killed
    cmp     qword [self + program.complaint_size], 0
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
    mov     rcx, name
    lea_string rsi, "this is %s data, and the program %s is not on PATH; install it"
    jmp     format_print
endproc

; reason_quote_complaint: quote the first line that is not empty of what the program said.
;   in:    rdi = output*; rsi = program*
;   out:   rdi is kept
proc reason_quote_complaint
    save    self=rsi, target=rdi, first

    lea     first, [self + program.complaint]
    mov     rsi, [self + program.complaint_size]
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
