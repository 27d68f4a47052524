; The window on the start of a file. Its bytes stay in the source until the
; cursor has passed them, so the workers get the rest, from a pipe as well.

%include "include/macros.inc"
%include "simd/search.inc"
%include "1brc/detect/lookahead.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/parse/split.inc"

; Only the byte after a CR tells which line end it is.
LONGEST_LINE_END equ 2

variable lookahead_cursor, 8
variable lookahead_limit, 8
variable lookahead_lines, 8
variable lookahead_base, 8           ; where in the window the source stands
variable lookahead_offset, 8         ; and where that is in the file
variable lookahead_at_end, 1         ; the window reaches the end of the file
variable lookahead_source, source_size, CACHE_LINE

; lookahead_check: report a failure of the input layer.
;   in:    rdi = one of its results
;   fails: with a message, if that is negative; else nothing changes
proc lookahead_check
    test    rdi, rdi
    js      .failed
    ret
.failed:
    mov     rsi, rdi
    lea     rdi, [lookahead_source]
    jmp     input_fail
endproc

; lookahead_open: open a file, unpack it if it is compressed, and look at its first bytes.
;   in: rdi = path, or "-"
proc lookahead_open
    mov     [the_layout + layout.name], rdi
    xor     eax, eax
    mov     [lookahead_cursor], rax
    mov     [lookahead_base], rax
    mov     [lookahead_offset], rax
    mov     [lookahead_lines], rax
    mov     rsi, rdi
    lea     rdi, [lookahead_source]
    call    input_open
    mov     rdi, rax
    call    lookahead_check
.look:
    xor     edi, edi
    call    lookahead_refill
    lea     rdi, [lookahead_source]
    call    input_unpack
    mov     rdi, rax
    call    lookahead_check
    test    rax, rax
    jnz     .look
    ret
endproc

; lookahead_commit: drop the bytes before the cursor from the source.
;   out: nothing; the window must be refilled before it is used again
proc lookahead_commit
    mov     rax, [lookahead_cursor]
    mov     rsi, rax
    sub     rsi, [lookahead_base]
    jz      .done
    mov     [lookahead_base], rax
    add     [lookahead_offset], rsi
    lea     rdi, [lookahead_source]
    jmp     input_skip
.done:
    ret
endproc

; lookahead_refill: make a new window, from the cursor on.
;   in: rdi = its least size
proc lookahead_refill
    alias   wanted, rbx
    save    wanted

    mov     wanted.d, LOOKAHEAD_SIZE
    cmp     rdi, wanted
    cmova   wanted, rdi
    call    lookahead_commit
    lea     rdi, [lookahead_source]
    mov     rsi, wanted
    call    input_peek
    mov     rdi, rax
    call    lookahead_check
    mov     [lookahead_base], rax
    mov     [lookahead_cursor], rax
    add     rax, rdx
    mov     [lookahead_limit], rax
    cmp     rdx, wanted
    setb    [lookahead_at_end]
    restore
    ret
endproc

; lookahead_need: have some bytes after the cursor, or else all that are left.
;   in: rdi = how many
proc lookahead_need
    mov     rax, [lookahead_limit]
    sub     rax, [lookahead_cursor]
    cmp     rax, rdi
    jae     .done
    cmp     byte [lookahead_at_end], 0
    je      lookahead_refill
.done:
    ret
endproc

; lookahead_decode_utf16: read the rest of the file as UTF-16.
;   in: edi = 1 if it is big-endian
proc lookahead_decode_utf16
    push    rdi
    call    lookahead_commit
    lea     rdi, [lookahead_source]
    pop     rsi
    call    input_decode_utf16
    xor     edi, edi
    jmp     lookahead_refill
endproc

; lookahead_holds: check that the window holds the row at the cursor and its whole
; line end, and grow it if not.
;   in:    rdi = where the row ends, as far as the window shows
;   out:   eax = 1 if so; 0 if the caller must look again
;   fails: with a message, if the row is too long
proc lookahead_holds
    mov     rax, [lookahead_limit]
    sub     rax, rdi
    sub     rdi, [lookahead_cursor]
    cmp     rdi, INPUT_MAX_LINE
    ja      .too_long
    cmp     rax, LONGEST_LINE_END
    jae     .whole
    cmp     byte [lookahead_at_end], 0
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
    call    lookahead_refill
    xor     eax, eax
    ret
.too_long:
    mov     edi, PROBLEM_TOO_LONG
    jmp     lookahead_refuse
endproc

; lookahead_line: give the line at the cursor.
;   out: rdi = its start, rsi = its end; rax = 0 if the file has no more
proc lookahead_line
.look:
    mov     rdi, [lookahead_cursor]
    mov     rsi, [lookahead_limit]
    call    search_line_end
    push    rax
    mov     rdi, rax
    call    lookahead_holds
    pop     rsi
    test    eax, eax
    jz      .look
    mov     rdi, [lookahead_cursor]
    mov     rax, [lookahead_limit]
    sub     rax, rdi
    ret
endproc

; lookahead_pass: move the cursor forward.
;   in: rdi = to where, rsi = the line ends on the way
proc lookahead_pass
    mov     [lookahead_cursor], rdi
    add     [lookahead_lines], rsi
    ret
endproc

; lookahead_pass_line: move the cursor to the next line.
;   out: rax = 0 if the file had no more
proc lookahead_pass_line
    call    lookahead_line
    test    rax, rax
    jz      .done
    mov     rdi, rsi
    mov     rsi, [lookahead_limit]
    call    split_next_line
    mov     [lookahead_cursor], rax
    inc     qword [lookahead_lines]
.done:
    ret
endproc

; lookahead_pass_to: pass the lines that begin before an offset.
;   in: rdi = the offset
proc lookahead_pass_to
    alias   offset, rbx
    save    offset

    mov     offset, rdi
.next_line:
    mov     rax, [lookahead_cursor]
    sub     rax, [lookahead_base]
    add     rax, [lookahead_offset]
    cmp     rax, offset
    jae     .done
    call    lookahead_pass_line
    test    rax, rax
    jnz     .next_line
.done:
    restore
    ret
endproc

; lookahead_refuse: report a problem with the line at the cursor, and exit.
;   in: edi = the problem
proc lookahead_refuse
    frame   fault_size + row.slots

    mov     r8d, edi
    mov     rdi, [lookahead_cursor]
    mov     rsi, [lookahead_limit]
    call    search_line_end
    lea     rdx, [rsp + fault_size]
    mov     [rdx + row.start], rdi
    mov     [rdx + row.end], rax
    mov     rdi, rsp
    mov     esi, r8d
    mov     rcx, NO_SLOT
    call    bad_row_record
    mov     rax, [lookahead_lines]
    inc     rax
    mov     [rsp + fault.line], rax
    mov     rdi, rsp
    lea     rsi, [the_layout]
    call    bad_row_report
endproc
