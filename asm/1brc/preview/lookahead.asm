; The window on the start of a file. Its bytes stay in the source until the
; cursor has passed them, so the workers get the rest, from a pipe as well.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "simd/search.inc"
%include "1brc/preview/lookahead.inc"

; Only the byte after a CR tells which line end it is.
LONGEST_LINE_END equ 2

; So many NULs at the start of a line are a hole.
HOLE_SIZE equ KIB

; lookahead_check: report a failure of the input layer.
;   in:    rdi = lookahead*, rsi = one of that layer's results
;   fails: with a message, if the result is negative; else no register changes
proc lookahead_check
    test    rsi, rsi
    js      .failed
    ret
.failed:
    add     rdi, lookahead.source
    jmp     input_fail
endproc

; lookahead_open: open a file, unpack it if it is compressed, and look at its first bytes.
;   in: rdi = lookahead*, rsi = path, or "-"; rdx = a size for input_open
proc lookahead_open
    save    file=rdi

    mov     [file + layout.name], rsi
    add     rdi, lookahead.cursor
    xor     eax, eax
    mov     ecx, lookahead.first - lookahead.cursor
    rep stosb
    mov     [file + layout.marker], rax
    mov     [file + layout.sep], rax
    mov     rax, [the_plan + plan.delimiter]
    mov     [file + lookahead.delimiter], rax
    mov     rax, [the_plan + plan.skip]
    mov     [file + lookahead.skip], rax
    movzx   eax, byte [the_plan + plan.quotes]
    mov     [file + layout.given_quotes], rax
    invoke  input_open, &[file + lookahead.source], rsi, rdx
    invoke  lookahead_check, file, rax
.look:
    invoke  lookahead_refill, rdi, 0
    invoke  input_unpack, &[file + lookahead.source]
    invoke  lookahead_check, file, rax
    test    rax, rax
    jnz     .look
    restore
    ret
endproc

; lookahead_commit: drop the bytes before the cursor from the source.
;   in:  rdi = lookahead*
;   out: nothing; the window must be refilled before it is used again
proc lookahead_commit
    mov     rax, [rdi + lookahead.cursor]
    mov     rsi, rax
    sub     rsi, [rdi + lookahead.base]
    jz      .done
    mov     [rdi + lookahead.base], rax
    add     [rdi + lookahead.offset], rsi
    add     rdi, lookahead.source
    jmp     input_skip
.done:
    ret
endproc

; lookahead_refill: make a new window, from the cursor on.
;   in: rdi = lookahead*, rsi = the window's least size
proc lookahead_refill
    save    file=rdi, wanted

    mov     wanted.d, LOOKAHEAD_SIZE
    cmp     rsi, wanted
    cmova   wanted, rsi
    call    lookahead_commit
    invoke  input_peek, &[file + lookahead.source], wanted
    invoke  lookahead_check, file, rax
    mov     [file + lookahead.base], rax
    mov     [file + lookahead.cursor], rax
    add     rax, rdx
    mov     [file + lookahead.limit], rax
    cmp     rdx, wanted
    setb    [file + lookahead.at_end]
    restore
    ret
endproc

; lookahead_resume: after the workers have read some of the source, make a window on the rest.
;   in: rdi = lookahead*
proc lookahead_resume
    mov     rax, [rdi + lookahead.base]
    mov     [rdi + lookahead.cursor], rax
    xor     esi, esi
    jmp     lookahead_refill
endproc

; lookahead_need: have some bytes after the cursor, or else all that are left.
;   in: rdi = lookahead*, rsi = how many
proc lookahead_need
    mov     rax, [rdi + lookahead.limit]
    sub     rax, [rdi + lookahead.cursor]
    cmp     rax, rsi
    jae     .done
    ; With a margin, a caller that asks again at every line seldom moves the window.
    add     rsi, LOOKAHEAD_SIZE / 4
    cmp     byte [rdi + lookahead.at_end], 0
    je      lookahead_refill
.done:
    ret
endproc

; lookahead_decode_utf16: read the rest of the file as UTF-16.
;   in: rdi = lookahead*, esi = 1 if it is big-endian
proc lookahead_decode_utf16
    save    file=rdi, big_endian=esi

    call    lookahead_commit
    invoke  input_decode_utf16, &[file + lookahead.source], big_endian.d
    pass    file, 0
    restore
    jmp     lookahead_refill
endproc

; lookahead_holds: check that the window holds the row at the cursor and its whole
; line end, and grow it if not.
;   in:    rdi = lookahead*, rsi = where the row ends, as far as the window shows
;   out:   eax = 1 if so; 0 if the caller must look again
;   fails: with a message, if the row is too long
proc lookahead_holds
    mov     rax, [rdi + lookahead.limit]
    sub     rax, rsi
    sub     rsi, [rdi + lookahead.cursor]
    cmp     rsi, INPUT_MAX_LINE
    ja      .too_long
    cmp     rax, LONGEST_LINE_END
    jae     .whole
    cmp     byte [rdi + lookahead.at_end], 0
    je      .grow
.whole:
    mov     eax, 1
    ret

.grow:
    mov     eax, INPUT_MAX_LINE
    add     rsi, rsi
    cmp     rsi, rax
    cmova   rsi, rax
    add     rsi, LONGEST_LINE_END
    call    lookahead_refill
    xor     eax, eax
    ret
    ; If the first line is not too long, it is a quote that makes the row so.
.too_long:
    mov     rdx, rdi
    mov     rdi, [rdx + lookahead.cursor]
    invoke  search_line_end, rdi, &[rdi + INPUT_MAX_LINE + 1]
    cmp     rax, rsi
    mov     esi, PROBLEM_OPEN_QUOTE
    mov     eax, PROBLEM_TOO_LONG
    cmove   esi, eax
    mov     rdi, rdx
    jmp     lookahead_refuse
endproc

; lookahead_line: give the line at the cursor.
;   in:  rdi = lookahead*
;   out: rdi = its start, rsi = its end; rax = 0 if the file has no more
proc lookahead_line
    save    file=rdi, line_end

.look:
    invoke  search_line_end, [file + lookahead.cursor], [file + lookahead.limit]
    mov     line_end, rax
    invoke  lookahead_holds, file, rax
    test    eax, eax
    jz      .look
    mov     rdi, [file + lookahead.cursor]
    mov     rsi, line_end
    mov     rax, [file + lookahead.limit]
    sub     rax, rdi
    restore
    ret
endproc

; lookahead_split: split the row at the cursor into lookahead.first.
;   in:    rdi = lookahead*
;   out:   rax = a PROBLEM that --skip-bad would skip, or 0
;   fails: with a message, if the row has no certain end
proc lookahead_split
    save    file=rdi, problem

    cmp     qword [file + lookahead.copy_span], 0
    jne     .copy
.look:
    invoke  captures_split, [file + lookahead.cursor], [file + lookahead.limit], \
            &[file + lookahead.first], file
    mov     problem.d, eax
    invoke  lookahead_holds, file, [file + lookahead.first + row.end]
    test    eax, eax
    jz      .look
.judge:
    mov     rdi, file
    mov     esi, problem.d
    restore
    cmp     esi, PROBLEM_LAST_SKIPPABLE
    ja      lookahead_refuse
    mov     eax, esi
    ret

    ; A copy of the header keeps the real row's place in the file.
.copy:
    push    qword [file + lookahead.first + row.line_ends]
    invoke  [file + format.split], [file + lookahead.first + row.start], \
            [file + lookahead.first + row.end], &[file + lookahead.first], file
    mov     problem.d, eax
    pop     qword [file + lookahead.first + row.line_ends]
    mov     rax, [file + lookahead.cursor]
    add     rax, [file + lookahead.copy_span]
    mov     [file + lookahead.first + row.next], rax
    jmp     .judge
endproc

; lookahead_pass_row: move the cursor past lookahead.first.
;   in: rdi = lookahead*
proc lookahead_pass_row
    mov     rax, [rdi + lookahead.first + row.next]
    mov     [rdi + lookahead.cursor], rax
    mov     rax, [rdi + lookahead.first + row.line_ends]
    add     [rdi + lookahead.lines], rax
    mov     qword [rdi + lookahead.copy_span], 0
    ret
endproc

; lookahead_pass_line: move the cursor to the next line.
;   in:  rdi = lookahead*
;   out: rax = 0 if the file had no more
proc lookahead_pass_line
    save    file=rdi

    call    lookahead_line
    test    rax, rax
    jz      .done
    invoke  row_next_line, rsi, [file + lookahead.limit]
    mov     [file + lookahead.cursor], rax
    inc     qword [file + lookahead.lines]
.done:
    restore
    ret
endproc

; lookahead_offset: find the cursor's place in the file.
;   in:  rdi = lookahead*
;   out: rax = its offset; no other register changes
proc lookahead_offset
    mov     rax, [rdi + lookahead.cursor]
    sub     rax, [rdi + lookahead.base]
    add     rax, [rdi + lookahead.offset]
    ret
endproc

; lookahead_pass_log_row: move the cursor past a line, or past its start and the NULs that end that.
;   in:    rdi = lookahead*
;   out:   rax = 0 if the file had no more
proc lookahead_pass_log_row
    save    file=rdi
    frame   row.picks
.look:
    invoke  row_find_log_line, [file + lookahead.cursor], [file + lookahead.limit], rsp
    invoke  lookahead_holds, file, [rsp + row.end]
    test    eax, eax
    jz      .look
    mov     rax, [rsp + row.line_ends]
    add     [file + lookahead.lines], rax
    mov     rax, [rsp + row.next]
    mov     [file + lookahead.cursor], rax
    sub     rax, [rsp + row.start]
    restore
    ret
endproc

; lookahead_pass_to: pass the lines that begin before an offset. Where NULs end a row, they are
; an edge of a range as a line end is.
;   in: rdi = lookahead*, rsi = the offset
proc lookahead_pass_to
    save    file=rdi, offset=rsi, pass_one
    lea     pass_one, [lookahead_pass_line]
    lea     rax, [lookahead_pass_log_row]
    cmp     byte [file + layout.ends_at_nul], 0
    cmovne  pass_one, rax
.next_line:
    invoke  lookahead_offset, file
    cmp     rax, offset
    jae     .done
    invoke  pass_one, file
    test    rax, rax
    jnz     .next_line
.done:
    restore
    ret
endproc

; lookahead_shorten_hole: pass a run of NULs that fills the window, but for its end. Truncating
; a log leaves one of any length. What is left is still a hole.
;   in: rdi = lookahead*
proc lookahead_shorten_hole
    save    file=rdi

    ; A device may never end.
    cmp     qword [file + lookahead.source + source.type], S_IFCHR
    je      .done
.look:
    invoke  row_pass_nuls, [file + lookahead.cursor], [file + lookahead.limit]
    cmp     rax, rdi
    je      .done
    cmp     rax, rsi
    jne     .done
    cmp     byte [file + lookahead.at_end], 0
    jne     .done
    sub     rax, HOLE_SIZE
    cmp     rax, rdi
    cmovb   rax, rdi
    mov     [file + lookahead.cursor], rax
    invoke  lookahead_refill, file, 0
    jmp     .look
.done:
    restore
    ret
endproc

; lookahead_check_hole: refuse a hole, unless the format passes it.
;   in:    rdi = lookahead*, which holds the line at the cursor
;   fails: with a message
proc lookahead_check_hole
    save    file=rdi
    cmp     byte [file + layout.ends_at_nul], 0
    jne     .done
    invoke  row_pass_nuls, [file + lookahead.cursor], [file + lookahead.limit]
    sub     rax, rdi
    cmp     rax, HOLE_SIZE
    jae     .refuse
.done:
    restore
    ret

.refuse:
    mov     rdx, [file + lookahead.lines]
    invoke  error_fatal, "%q:%u: the line starts with a long run of NUL bytes, and is no log's", \
            [file + layout.name], &[rdx + 1]
endproc

; lookahead_record: keep a problem with the line at the cursor.
;   in: rdi = lookahead*, esi = the problem, rdx = finding*
proc lookahead_record
    alias   file,    r8
    alias   problem, r9
    alias   kept,    r10

    mov     file, rdi
    mov     problem.d, esi
    mov     kept, rdx
    mov     rax, [file + lookahead.lines]
    inc     rax
    mov     [kept + finding.line], rax
    invoke  search_line_end, [file + lookahead.cursor], [file + lookahead.limit]
    lea     rdx, [file + lookahead.first]
    mov     [rdx + row.start], rdi
    mov     [rdx + row.end], rax
    pass    kept, problem.d, rdx, NO_PICK
    jmp     bad_row_record
endproc

; lookahead_refuse: report a problem with the line at the cursor, and exit.
;   in: rdi = lookahead*, esi = the problem
proc lookahead_refuse
    save    file=rdi, problem=esi
    frame   finding_size

    lea     rax, [json_refuse_if_seen]
    lea     rcx, [json_refuse_document]
    cmp     problem.d, PROBLEM_TOO_LONG
    cmove   rax, rcx
    call    rax
    invoke  lookahead_record, file, problem.d, rsp
    invoke  bad_row_report, rsp, file
endproc
