; The lines of the partials that --merge reads, their checksum, and the messages.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/error.inc"
%include "runtime/io.inc"
%include "runtime/number.inc"
%include "1brc/partial/lines.inc"

; No more of a first line is read, so other data is refused at once, even if it
; has no line end.
LONGEST_START equ 256

variable the_lines, lines_size

; lines_open: begin to read a file.
;   in:    rdi = its path, or "-" for standard input
;   out:   nothing
proc lines_open
    mov     [the_lines + lines.path], rdi
    mov     qword [the_lines + lines.number], 0
    call    io_open_operand
    test    rax, rax
    js      lines_unreadable
    invoke  line_open, &[the_lines + lines.reader], eax, LINE_BUFFER_SIZE, LF
    test    rax, rax
    js      lines_unreadable
    ret
endproc

; lines_close: finish with the file.
;   in:    nothing
;   out:   nothing
proc lines_close
    invoke  line_close, &[the_lines + lines.reader]
    mov     edi, [the_lines + lines.reader + line_reader.fd]
    cmp     edi, STDIN_FILENO
    jne     io_close
    ret
endproc

; lines_begin: go to the line that should start a partial.
;   in:    nothing
;   out:   rax = the line, or 0 at the end of the file
proc lines_begin
    invoke  checksum_start, &[the_lines + lines.checksum]
    mov     qword [the_lines + lines.reader + line_reader.longest], LONGEST_START
    mov     qword [the_lines + lines.adapter], 0
    jmp     lines_fetch
endproc

; lines_allow_long: let the rest of this partial have lines of any length.
;   in:    nothing
;   out:   nothing
proc lines_allow_long
    mov     qword [the_lines + lines.reader + line_reader.longest], -1
    ret
endproc

; lines_advance: take the current line into the checksum, and go to the next one,
; which must be there.
;   in:    nothing
;   out:   nothing
proc lines_advance
    mov     rdx, [the_lines + lines.stored_size]
    inc     rdx
    invoke  checksum_add, &[the_lines + lines.checksum], [the_lines + lines.stored], rdx
    call    lines_fetch
    test    rax, rax
    jz      lines_cut_off
    cmp     qword [the_lines + lines.adapter], 0
    jne     .adapt
    ret

.adapt:
    jmp     [the_lines + lines.adapter]
endproc

; lines_fetch: make the file's next line the current one.
;   in:    nothing
;   out:   rax = the line, or 0 at the end
proc lines_fetch
    inc     qword [the_lines + lines.number]
    mov     rcx, [the_lines + lines.replay]
    test    rcx, rcx
    jnz     .replay
    invoke  next_line, &[the_lines + lines.reader]
.fetched:
    mov     [the_lines + lines.line], rax
    mov     [the_lines + lines.size], rdx
    mov     [the_lines + lines.stored], rax
    mov     [the_lines + lines.stored_size], rdx
    test    rax, rax
    js      lines_unreadable
    jz      .done
    mov     byte [rax + rdx], LF
.done:
    ret

.replay:
    mov     rax, [rcx + held_line.next]
    mov     [the_lines + lines.replay], rax
    mov     rax, [rcx + held_line.text]
    mov     rdx, [rcx + held_line.size]
    jmp     .fetched
endproc

; lines_number: read a whole number, and the byte before it.
;   in:    rdi = that byte; rsi = the most that the number may be; dl = what the byte must be
;   out:   rax = the number; rdi = the byte after it
proc lines_number
    cmp     [rdi], dl
    jne     lines_damaged
    inc     rdi
    push    rsi
    call    number_read
    pop     rsi
    mov     rdi, rdx
    test    rdi, rdi
    jz      lines_damaged
    cmp     rax, rsi
    ja      lines_damaged
    ret
endproc

; lines_end: check that all of the current line has been read, and that it had an LF.
;   in:    rdi = where reading stopped
;   out:   rax is kept
proc lines_end
    sub     rdi, [the_lines + lines.line]
    cmp     rdi, [the_lines + lines.size]
    jne     lines_damaged
    cmp     byte [the_lines + lines.reader + line_reader.unended], 0
    jne     lines_cut_off
    ret
endproc

; lines_damaged: refuse a line that breaks the grammar, or that is only the start of one.
;   in:    nothing
;   out:   does not return
proc lines_damaged
    cmp     byte [the_lines + lines.reader + line_reader.unended], 0
    jne     lines_cut_off
    lea_string rdi, "the partial is damaged"
    jmp     lines_refuse
endproc

; lines_cut_off: refuse a partial that ends before its end mark does.
;   in:    nothing
;   out:   does not return
proc lines_cut_off
    lea_string rdi, "the partial is cut off"
    jmp     lines_refuse
endproc

; lines_newer: refuse a line with a word or a version that is not known.
;   in:    nothing
;   out:   does not return
proc lines_newer
    lea_string rdi, "the partial is of a newer version than this 1brc can read"
    jmp     lines_refuse
endproc

; lines_refuse: end the run with a reason, at the current line.
;   in:    rdi = string
;   out:   does not return
proc lines_refuse
    mov     rcx, rdi
    pass    "%q:%u: %s", [the_lines + lines.path], [the_lines + lines.number]
    jmp     error_fatal
endproc

; lines_unreadable: end the run because the current file cannot be read.
;   in:    rax = -errno
;   out:   does not return
proc lines_unreadable
    pass    "%q: %e", [the_lines + lines.path], rax
    jmp     error_fatal
endproc
