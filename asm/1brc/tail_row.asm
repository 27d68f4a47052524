; The rows of a tail: where they start, which of them is a total, and keeping that for a message.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/plan/term.inc"
%include "1brc/tail.inc"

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
