; The window on the start of a file. Its bytes stay in the source until the
; cursor has passed them, so the workers get the rest, from a pipe as well.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "simd/search.inc"
%include "1brc/head.inc"
%include "1brc/problem.inc"
%include "1brc/split.inc"

; Only the byte after a CR tells which line end it is.
LONGEST_LINE_END equ 2

variable head_name, 8
variable head_cursor, 8
variable head_limit, 8
variable head_lines, 8
variable head_first_line, 8
variable head_base, 8           ; where in the window the source stands
variable head_offset, 8         ; and where that is in the file
variable head_at_end, 1         ; the window reaches the end of the file
variable head_source, source_size, CACHE_LINE

; head_check: report a failure of the input layer.
;   in:    rdi = one of its results
;   fails: with a message, if that is negative; else nothing changes
proc head_check
    test    rdi, rdi
    js      .failed
    ret
.failed:
    call    input_reason
    lea_string rdi, "%q: %s"
    mov     rsi, [head_name]
    mov     rdx, rax
    jmp     error_fatal
endproc

; head_open: open a file, and look at its first bytes.
;   in: rdi = path, or "-"
proc head_open
    mov     [head_name], rdi
    xor     eax, eax
    mov     [head_cursor], rax
    mov     [head_base], rax
    mov     [head_offset], rax
    mov     [head_lines], rax
    mov     rsi, rdi
    lea     rdi, [head_source]
    call    input_open
    mov     rdi, rax
    call    head_check
    xor     edi, edi
    jmp     head_refill
endproc

; head_commit: drop the bytes before the cursor from the source.
;   out: nothing; the window must be refilled before it is used again
proc head_commit
    mov     rax, [head_cursor]
    mov     rsi, rax
    sub     rsi, [head_base]
    jz      .done
    mov     [head_base], rax
    add     [head_offset], rsi
    lea     rdi, [head_source]
    jmp     input_skip
.done:
    ret
endproc

; head_refill: make a new window, from the cursor on.
;   in: rdi = its least size
proc head_refill
    alias   wanted, rbx
    save    wanted

    mov     wanted.d, HEAD_SIZE
    cmp     rdi, wanted
    cmova   wanted, rdi
    call    head_commit
    lea     rdi, [head_source]
    mov     rsi, wanted
    call    input_peek
    mov     rdi, rax
    call    head_check
    mov     [head_base], rax
    mov     [head_cursor], rax
    add     rax, rdx
    mov     [head_limit], rax
    cmp     rdx, wanted
    setb    [head_at_end]
    restore
    ret
endproc

; head_need: have some bytes after the cursor, or else all that are left.
;   in: rdi = how many
proc head_need
    mov     rax, [head_limit]
    sub     rax, [head_cursor]
    cmp     rax, rdi
    jae     .done
    cmp     byte [head_at_end], 0
    je      head_refill
.done:
    ret
endproc

; head_decode_utf16: read the rest of the file as UTF-16.
;   in: edi = 1 if it is big-endian
proc head_decode_utf16
    push    rdi
    call    head_commit
    lea     rdi, [head_source]
    pop     rsi
    call    input_decode_utf16
    xor     edi, edi
    jmp     head_refill
endproc

; head_holds: check that the window holds the row at the cursor and its whole
; line end, and grow it if not.
;   in:    rdi = where the row ends, as far as the window shows
;   out:   eax = 1 if so; 0 if the caller must look again
;   fails: with a message, if the row is too long
proc head_holds
    mov     rax, [head_limit]
    sub     rax, rdi
    sub     rdi, [head_cursor]
    cmp     rdi, INPUT_MAX_LINE
    ja      .too_long
    cmp     rax, LONGEST_LINE_END
    jae     .whole
    cmp     byte [head_at_end], 0
    je      .grow
.whole:
    mov     eax, 1
    ret

.grow:
    mov     eax, INPUT_MAX_LINE
    add     rdi, rdi
    cmp     rdi, rax
    cmova   rdi, rax
    add     rdi, LONGEST_LINE_END
    call    head_refill
    xor     eax, eax
    ret
.too_long:
    mov     edi, PROBLEM_TOO_LONG
    jmp     head_refuse
endproc

; head_line: give the line at the cursor.
;   out: rdi = its start, rsi = its end; rax = 0 if the file has no more
proc head_line
.look:
    mov     rdi, [head_cursor]
    mov     rsi, [head_limit]
    call    search_line_end
    push    rax
    mov     rdi, rax
    call    head_holds
    pop     rsi
    test    eax, eax
    jz      .look
    mov     rdi, [head_cursor]
    mov     rax, [head_limit]
    sub     rax, rdi
    ret
endproc

; head_pass: move the cursor forward.
;   in: rdi = to where, rsi = the line ends on the way
proc head_pass
    mov     [head_cursor], rdi
    add     [head_lines], rsi
    ret
endproc

; head_pass_line: move the cursor to the next line.
;   out: rax = 0 if the file had no more
proc head_pass_line
    call    head_line
    test    rax, rax
    jz      .done
    mov     rdi, rsi
    mov     rsi, [head_limit]
    call    split_next_line
    mov     [head_cursor], rax
    inc     qword [head_lines]
.done:
    ret
endproc

; head_pass_to: pass the lines that begin before an offset.
;   in: rdi = the offset
proc head_pass_to
    alias   offset, rbx
    save    offset

    mov     offset, rdi
.next_line:
    mov     rax, [head_cursor]
    sub     rax, [head_base]
    add     rax, [head_offset]
    cmp     rax, offset
    jae     .done
    call    head_pass_line
    test    rax, rax
    jnz     .next_line
.done:
    restore
    ret
endproc

; head_refuse: report a problem with the line at the cursor, and exit.
;   in: edi = the problem
proc head_refuse
    frame   fault_size

    mov     r8d, edi
    mov     rdi, [head_cursor]
    mov     rsi, [head_limit]
    call    search_line_end
    mov     rdx, rdi
    mov     rcx, rax
    mov     esi, r8d
    mov     rdi, rsp
    call    problem_record
    mov     rdi, rsp
    mov     rsi, [head_lines]
    inc     rsi
    call    problem_report
endproc
