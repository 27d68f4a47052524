; Finding a total at the end of a file. Any chunk may be the last, so each is read from its end
; back to an ordinary row. Nearly always that is its last, and nothing more is done.
;
;   tea,10          the format fills blocks with the rows up to here
;   Total,30        the tail: these are taken one by one, to see whether a total counts
;   Source: me
;
; A total that counts is noted, with the line on which its chunk ends. A later chunk of only
; blank rows and notes moves that line on. If it is the file's last, the total was the last row.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "input/input.inc"
%include "1brc/plan/term.inc"
%include "1brc/row/row.inc"
%include "1brc/steps/block.inc"
%include "1brc/scan.inc"

struc tail
    .chunk:        resq 1               ; its start,
    .taken_lines:  resq 1               ; and its line ends before .start
    .start:        resq 1
    .has_ordinary: resq 1               ; 1 if any of its rows is
    .total:        resb pending_size    ; the last total that counted, if no such row follows it
    .label:        resb field_size      ; of that total,
    .position:     resq 1               ; and its place in the row
    .found:        resb field_size      ; of the row at hand
    .row:          resb row_size
endstruc

; tail_fill: put a chunk's rows into blocks, and look for a total at its end.
;   in:    rdi = worker*; rsi, rdx = start and end of the chunk's rows that are left; rcx = scan*;
;          r8 = the chunk's start; r9 = its line ends before those rows
;   out:   rax = the line ends passed
proc tail_fill
    save    self=rdi, cursor, limit=rdx, shared=rcx, lines
    frame   tail_size

    mov     [rsp + tail.start], rsi
    mov     [rsp + tail.chunk], r8
    mov     [rsp + tail.taken_lines], r9
    xor     lines.d, lines.d
    mov     [rsp + tail.total + pending.row], lines
    invoke  tail_find, rsp, [self + worker.layout], limit
    mov     cursor, rax
    cmp     cursor, [rsp + tail.start]
    je      .next_row
    mov     rax, [self + worker.layout]
    invoke  [rax + format.fill], self, [rsp + tail.start], cursor
    mov     lines, rax
    invoke  block_run, self
.next_row:
    cmp     qword [self + worker.stop + pending.row], 0
    jne     .done
    cmp     cursor, limit
    jae     .taken
    invoke  tail_take, rsp, self, cursor, limit
    add     lines, rax
    mov     cursor, rdx
    jmp     .next_row
.taken:
    invoke  tail_publish, rsp, self, shared, lines
.done:
    mov     rax, lines
    restore
    ret
endproc

; tail_judge: split a row, and tell its role.
;   in:  rdi = tail*, rsi = layout*; rdx, rcx = the row's start, and the chunk's end
;   out: as format.role
proc tail_judge
    save    state=rdi, layout=rsi
    invoke  [layout + format.split], rdx, rcx, &[state + tail.row], layout
    invoke  [layout + format.role], &[state + tail.row], eax, layout, &[state + tail.found]
    restore
    ret
endproc

; tail_find: go back to the last line that looks ordinary, and set tail.has_ordinary.
;   in:  rdi = tail*, rsi = layout*, rdx = the chunk's end
;   out: rax = the end of a row, from that line's end back
proc tail_find
    save    state=rdi, layout=rsi, limit=rdx, start, after, line

    mov     start, [state + tail.start]
    mov     line, limit
.previous_line:
    mov     after, line
    cmp     after, start
    je      .found
    mov     rsi, after
    cmp     byte [rsi - 1], LF
    jne     .check_cr
    dec     rsi
    cmp     rsi, start
    je      .has_end
.check_cr:
    cmp     byte [rsi - 1], CR
    jne     .has_end
    dec     rsi
.has_end:
    invoke  search_last_line, start, rsi
    test    rax, rax
    cmovz   rax, start
    mov     line, rax
    invoke  tail_judge, state, layout, line, limit
    cmp     eax, ROLE_ORDINARY
    jne     .previous_line

    ; The lines that were passed may be the end of a quoted field.
    cmp     after, limit
    je      .found
    cmp     byte [layout + layout.one_line], 0
    jne     .found
    invoke  [layout + format.cut], start, after, layout
    mov     after, rax
.found:
    xor     eax, eax
    cmp     after, start
    setne   al
    mov     [state + tail.has_ordinary], rax
    mov     rax, after
    restore
    ret
endproc

; tail_take: take one row of the tail.
;   in:  rdi = tail*, rsi = worker*; rdx, rcx = the row's start, and the chunk's end
;   out: as rows_take
proc tail_take
    save    state=rdi, self=rsi, start=rdx, limit=rcx, role, position

    invoke  tail_judge, state, [self + worker.layout], start, limit
    mov     role.d, eax
    mov     position, rdx
    cmp     eax, ROLE_ORDINARY
    jne     .take
    mov     qword [state + tail.has_ordinary], 1
    mov     qword [state + tail.total + pending.row], 0
.take:
    invoke  rows_count_one, self, start, limit
    cmp     role.d, ROLE_TOTAL
    jne     .done
    jrcxz   .done
    push    rax
    push    rdx
    invoke  tail_is_known, state
    pop     rdx
    pop     rax
    je      .done
    mov     [state + tail.total + pending.row], start
    mov     dword [state + tail.total + pending.problem], PROBLEM_TOTAL
    mov     dword [state + tail.total + pending.pick], NO_PICK
    mov     [state + tail.position], position
    movups  xmm0, [state + tail.found]  ; its start and end
    movups  [state + tail.label], xmm0
.done:
    restore
    ret
endproc

; tail_is_known: tell whether the row's label is a key, which keeps it apart, or a test names it.
;   in:  rdi = tail*
;   out: the zero flag, set if so
proc tail_is_known
    save    state=rdi, index
    mov     index, [the_plan + plan.key_count]
.next_key:
    dec     index
    js      .tests
    element rax, keys, term, index
    cmp     qword [rax + term.group], 0
    jne     .next_key
    cmp     qword [rax + term.number], WHOLE_LINE
    je      .done
    imul    rax, [rax + term.pick], field_size
    mov     rax, [state + tail.row + row.picks + rax + field.start]
    cmp     rax, [state + tail.found + field.start]
    jne     .next_key
    jmp     .done
.tests:
    mov     index, [the_plan + plan.test_count]
.next_test:
    dec     index
    js      .done
    element rax, tests, condition, index
    pass    [state + tail.found + field.start], [state + tail.found + field.end], \
            [rax + condition.text], [rax + condition.text_size]
    sub     rsi, rdi
    call    text_compare
    jne     .next_test
.done:
    restore
    ret
endproc

; tail_publish: tell the file what a chunk's end means for a total. A chunk with an ordinary
; row, and a line end, need say nothing.
;   in:  rdi = tail*, rsi = worker*, rdx = scan*, rcx = the line ends from tail.start on
proc tail_publish
    save    state=rdi, self=rsi, shared=rdx, lines=rcx

    cmp     qword [state + tail.total + pending.row], 0
    jne     .wait
    cmp     qword [state + tail.has_ordinary], 0
    je      .wait
    test    lines, lines
    jnz     .done
.wait:
    invoke  input_count_before, [self + worker.number]
    test    rax, rax
    js      .done
    add     lines, [state + tail.taken_lines]
    add     lines, rax
    xchg    lines, [shared + scan.total_end]
    cmp     qword [state + tail.total + pending.row], 0
    jne     .new_total
    sub     rax, lines
    or      rax, [state + tail.has_ordinary]
    jz      .done
    mov     qword [shared + scan.total + finding.problem], 0
.done:
    restore
    ret

.new_total:
    mov     qword [shared + scan.total + finding.problem], 0
    invoke  pending_make_finding, self, &[state + tail.total], &[shared + scan.total], \
            [state + tail.chunk]
    mov     rax, [state + tail.position]
    mov     [shared + scan.total + finding.fields], rax
    invoke  bad_row_keep, &[shared + scan.total + finding.value], \
            [state + tail.label + field.start], rdx, [state + tail.label + field.end]
    jmp     .done
endproc
