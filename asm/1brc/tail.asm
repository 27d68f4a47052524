; Finding a total at the end of a file. Any chunk may be the last, so each is read from its end
; back to an ordinary row. Nearly always that is its last, and nothing more is done.
;
;   tea,10          the format fills blocks with the rows up to here
;   Total,30        the tail: these are taken one by one, to see whether a total counts
;   Source: me
;
; A total that counts is noted, with the line on which its chunk ends. A later chunk of only
; blank rows and notes moves that line on. If it is the file's last, the total was the last row.
;
; A header that comes again ends a table too. From there the rows are read back in the same way.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "input/input.inc"
%include "1brc/plan/term.inc"
%include "1brc/row/row.inc"
%include "1brc/steps/block.inc"
%include "1brc/preview/preview.inc"
%include "1brc/detect/detect.inc"
%include "1brc/scan.inc"

struc tail
    .scan:         resq 1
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

    mov     [self + worker.tail], rsp
    lea     rax, [tail_at_repeat]
    mov     [self + worker.at_repeat], rax
    mov     [rsp + tail.scan], shared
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

; tail_judge: split a row, and tell its role. The header again is ordinary here, since
; tail_at_repeat sees to the rows above it.
;   in:  rdi = tail*, rsi = layout*; rdx, rcx = the row's start, and the chunk's end
;   out: as format.role
proc tail_judge
    save    state=rdi, layout=rsi
    mov     qword [state + tail.row + row.flags], 0
    invoke  [layout + format.split], rdx, rcx, &[state + tail.row], layout
    mov     esi, eax
    mov     eax, ROLE_ORDINARY
    test    byte [state + tail.row + row.flags], ROW_REPEAT
    jnz     .done
    invoke  [layout + format.role], &[state + tail.row], esi, layout, &[state + tail.found]
.done:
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
    invoke  tail_note, state, start, rdx, position
.done:
    restore
    ret
endproc

; tail_note: make the row at hand the tail's total.
;   in:    rdi = tail*, rsi = the row's start, rcx = its label's position
;   keeps: all general registers
proc tail_note
    mov     [rdi + tail.total + pending.row], rsi
    mov     dword [rdi + tail.total + pending.problem], PROBLEM_TOTAL
    mov     dword [rdi + tail.total + pending.pick], NO_PICK
    mov     [rdi + tail.position], rcx
    movups  xmm0, [rdi + tail.found]    ; its start and end
    movups  [rdi + tail.label], xmm0
    ret
endproc

; tail_is_known: tell whether the row's label is a key, which keeps it apart, or a test names it.
; No key keeps it out of the whole that a share is taken of.
;   in:  rdi = tail*
;   out: the zero flag, set if so
proc tail_is_known
    save    state=rdi, index
    mov     index, [the_plan + plan.figure_count]
.next_figure:
    dec     index
    element rax, figures, figure, index
    cmp     qword [rax + figure.aggregate], AGGREGATE_SHARE
    je      .tests
    test    index, index
    jnz     .next_figure
    mov     index, [the_plan + plan.key_count]
.next_key:
    dec     index
    js      .tests
    element rax, keys, term, index
    mov     rcx, [rax + term.group]
    or      rcx, [rax + term.left]
    jnz     .next_key
    cmp     qword [rax + term.number], WHOLE_LINE
    je      .done
    imul    rax, [rax + term.pick], field_size
    mov     rax, [state + tail.row + row.picks + rax + field.start]
    cmp     rax, [state + tail.found + field.start]
    jne     .next_key
    jmp     .done
.tests:
    mov     index, [the_plan + plan.where_count]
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
    cmp     qword [shared + scan.ends_table], 0
    jne     .done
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
    invoke  tail_make_finding, state, self
    jmp     .done
endproc

; tail_make_finding: make the tail's total the file's.
;   in:  rdi = tail*, rsi = worker*, whose earlier chunks are finished
proc tail_make_finding
    save    state=rdi, made
    mov     made, [state + tail.scan]
    add     made, scan.total
    mov     qword [made + finding.problem], 0
    invoke  pending_make_finding, rsi, &[state + tail.total], made, [state + tail.chunk]
    mov     rax, [state + tail.position]
    mov     [made + finding.fields], rax
    pass    &[made + finding.value], [state + tail.label + field.start], rdx, \
            [state + tail.label + field.end]
    restore
    jmp     bad_row_keep
endproc

; tail_at_repeat: see whether a total that counts stands above a header that comes again.
;   in:    as worker.at_repeat
proc tail_at_repeat
    save    self=rdi, limit=rsi, shared, cursor
    frame   tail_size
    mov     rax, [self + worker.tail]
    mov     shared, [rax + tail.scan]
    mov     [rsp + tail.scan], shared
    mov     rax, [rax + tail.chunk]
    mov     [rsp + tail.chunk], rax
    mov     [rsp + tail.start], rax
    mov     qword [rsp + tail.total + pending.row], 0
    invoke  tail_find_above, rsp, [self + worker.layout], limit
    mov     limit, rdx
    mov     cursor, rax
    jmp     .check_end
.next_row:
    invoke  tail_try, rsp, self, cursor, limit
    mov     cursor, [rsp + tail.row + row.next]
.check_end:
    cmp     cursor, limit
    jb      .next_row

    cmp     qword [rsp + tail.total + pending.row], 0
    jne     .wait
    cmp     qword [rsp + tail.has_ordinary], 0
    jne     .done
.wait:
    invoke  input_count_before, [self + worker.number]
    test    rax, rax
    js      .done
    cmp     qword [shared + scan.ends_table], 0
    jne     .done
    cmp     qword [rsp + tail.total + pending.row], 0
    je      .earlier_chunk
    invoke  tail_make_finding, rsp, self
.ends_table:
    mov     qword [shared + scan.ends_table], 1
.done:
    restore
    ret

.earlier_chunk:
    cmp     rax, [shared + scan.total_end]
    jne     .done
    cmp     qword [shared + scan.total + finding.problem], 0
    je      .done
    invoke  tail_is_common, shared, [shared + scan.total + finding.fields]
    test    eax, eax
    jz      .ends_table
    jmp     .done
endproc

; tail_find_above: do tail_find for the lines above a row, which may follow byte-order marks.
;   in:  rdi = tail*, rsi = layout*, rdx = the row's start
;   out: as tail_find; rdx = the start of the row's line
proc tail_find_above
    save    state=rdi, layout=rsi, line
    invoke  search_last_line, [state + tail.start], rdx
    test    rax, rax
    cmovz   rax, [state + tail.start]
    mov     line, rax
    invoke  tail_find, state, layout, line
    mov     rdx, line
    restore
    ret
endproc

; copy_counts TARGET, SOURCE: copy a worker's counts of findings. Clobbers rax.
%macro copy_counts 2
    %assign %%at 0
    %rep    COUNTED_FINDINGS
        mov     rax, [%2 + %%at]
        mov     [%1 + %%at], rax
        %assign %%at %%at + 8
    %endrep
%endmacro

; tail_try: judge a row that has been taken already. To see whether a total counts, it is taken
; again. That does no harm: if it counts, the run ends.
;   in:  as tail_take
proc tail_try
    save    state=rdi, self=rsi, start=rdx, limit=rcx, position
    frame   COUNTED_FINDINGS * 8

    invoke  tail_judge, state, [self + worker.layout], start, limit
    mov     position, rdx
    cmp     eax, ROLE_ASIDE
    je      .done
    jb      .ordinary
    invoke  tail_is_known, state
    je      .done
    invoke  tail_is_common, [state + tail.scan], position
    test    eax, eax
    jnz     .done
    invoke  block_run, self
    copy_counts rsp, self + worker.counts
    invoke  rows_count_one, self, start, limit
    copy_counts self + worker.counts, rsp
    jrcxz   .done
    invoke  tail_note, state, start, rdx, position
.done:
    restore
    ret

.ordinary:
    mov     qword [state + tail.has_ordinary], 1
    jmp     .done
endproc

; tail_is_common: tell whether the labels in some column are common in the file's preview.
;   in:  rdi = scan*, whose layout is a lookahead; rsi = the column's position
;   out: eax = 1 or 0
proc tail_is_common
    save    shared=rdi, bit
    frame   finding_size
    mov     [rsp + finding.fields], rsi
    xor     bit.d, bit.d
    cmp     rsi, 64
    jae     .ask
    bts     bit, rsi
    mov     eax, 1
    test    [shared + scan.common], bit
    jnz     .done
.ask:
    invoke  keep_recall, [shared + scan.layout] ; every thread writes the same
    invoke  refusal_is_common_label, rdi, rsp
    imul    bit, rax
    lock or [shared + scan.common], bit
.done:
    restore
    ret
endproc
