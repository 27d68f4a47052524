; What a point means between semicolons, by the rows that a test drops. Their values are never
; read, so -w could leave 2.155 alone and hide the 987 or 19,47 that casts doubt on it. So all
; rows are looked at until one has such a value, or the matter is settled. Nearly always that is
; the first: only a column of values like 2.155 goes on, at a few instructions a row.

%include "include/macros.inc"
%include "1brc/value/digits.inc"
%include "1brc/value/unit.inc"
%include "1brc/steps/block.inc"

; points_kind: tell what a value shows. One with a decimal comma counts as a whole number does.
;   in:    rdi = start, rsi = end, rdx = layout*
;   out:   eax = SEEN_WHOLE, SEEN_FRACTION, or 0 if it is like 2.155 or no number
proc points_kind
    save    start=rdi, limit=rsi, layout=rdx
    call    number_parse
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    jne     .is_read
    invoke  unit_parse, start, limit, layout
.is_read:
    xor     eax, eax
    test    ecx, ecx
    jnz     .done
    test    r8b, NUMBER_GROUPED
    jnz     .done
    mov     eax, SEEN_WHOLE
    test    r8b, NUMBER_COMMA
    jnz     .done
    test    r8b, NUMBER_DECIMALS
    jz      .done
    mov     eax, SEEN_FRACTION
.done:
    restore
    ret
endproc

; points_run: look for such a value in each column that a figure reads as numbers. One that would
; settle the matter is not noted, since whether it is met depends on the order of the blocks.
;   in:    rdi = worker*, with all rows of its block
proc points_run
    save    self=rdi, subject, number, column, index
    mov     subject, [the_plan + plan.number_count]
.next_subject:
    dec     subject
    js      .done
    element rax, subjects, term, subject
    cmp     qword [rax + term.step], STEP_NONE
    jne     .next_subject
    mov     number, [rax + term.column]
    has_seen number, SEEN_WHOLE | SEEN_FRACTION
    jnz     .next_subject
    mov     column, [rax + term.pick]
    mov     rax, [self + worker.layout]
    test    byte [rax + layout.shown + column], SHOWN_TIMES
    jnz     .next_subject
    cells_of column, column
    mov     index, [self + worker.rows]
.next_row:
    dec     index
    js      .next_subject
    text_of rdi, rsi, column, index
    cmp     esi, GROUP_DIGITS + 1
    jb      .read
    cmp     byte [rdi + rsi - (GROUP_DIGITS + 1)], '.'
    je      .next_row
.read:
    invoke  points_kind, rdi, &[rdi + rsi], [self + worker.layout]
    cmp     eax, SEEN_WHOLE
    jne     .next_row
    see     number, SEEN_WHOLE
    jmp     .next_subject
.done:
    restore
    ret
endproc
