; Comparing two cells as numbers, or as times.

%include "include/macros.inc"
%include "1brc/value/numeral.inc"
%include "1brc/value/unit.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/pair.inc"

; pair_read_number: fill in the rest of a side.
;   in:    rdi = side*, with its text; rsi = the row
proc pair_read_number
    save    self=rdi, layout
    mov     rdi, [self + side.numbers]
    cmp     byte [rdi + cells.reading], READ_NUMBERS
    jne     .unread
    movzx   ecx, byte [rdi + cells.problems + rsi]
    movzx   r8d, byte [rdi + CELL_DECIMALS + rsi]
    call    cells_value
.has_value:
    mov     [self + side.value], rax
    mov     [self + side.value + 8], rdx
    and     r8d, NUMBER_DECIMALS
    cmp     r8d, WIDE_DECIMALS
    sete    al
    cmp     ecx, PROBLEM_TOO_LARGE
    jne     .store
    xor     ecx, ecx
    mov     al, 1
.store:
    mov     [self + side.problem], rcx
    mov     [self + side.is_cut], al
    restore
    ret

.unread:
    mov     layout, [self + clock.worker]
    mov     layout, [layout + worker.layout]
    mov     rdi, [self + side.text]
    mov     rsi, [self + side.size]
    invoke  number_parse, rdi, &[rdi + rsi], layout
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    jne     .has_value
    mov     rdi, [self + side.text]
    mov     rsi, [self + side.size]
    invoke  unit_parse, rdi, &[rdi + rsi], layout
    jmp     .has_value
endproc

; pair_doubt: note that the row cannot be judged.
;   in:    rdi = pair*; rsi = the side* at fault; edx = its problem
;   out:   eax = DOUBTED, and the zero flag is set
proc pair_doubt
    mov     rcx, [rsi + side.column]
    invoke  testing_doubt, [rdi + pair.state], [rdi + pair.row], edx, rcx
    mov     eax, DOUBTED
    cmp     eax, eax
    ret
endproc

; pair_unit: find the unit of a side's number.
;   in:    rdi = side*
;   out:   rax = the unit; UNIT_NONE for a bare zero
proc pair_unit
    save    self=rdi
    mov     rdx, [self + clock.worker]
    mov     rdi, [self + side.text]
    mov     rsi, [self + side.size]
    invoke  unit_parse, rdi, &[rdi + rsi], [rdx + worker.layout]
    mov     rax, r9
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    jne     .done
    movzx   ecx, byte [self + side.is_cut]
    xor     eax, eax
    or      rcx, [self + side.value]
    or      rcx, [self + side.value + 8]
    setnz   al                          ; UNIT_PLAIN
.done:
    restore
    ret
endproc

; pair_as_numbers: compare two numbers, if their units go together. Under = and != a leading zero
; makes them texts.
;   in:    rdi = pair*
;   out:   eax = -1, 0, 1 or UNSETTLED
proc pair_as_numbers
    save    self=rdi, unit, is_code
    invoke  pair_unit, &[self + pair.left]
    mov     unit, rax
    invoke  pair_unit, &[self + pair.right]
    invoke  unit_compare, unit, rax
    mov     eax, UNSETTLED
    cmp     ecx, UNIT_MISFITS
    je      .done
    mov     rax, [self + pair.check]
    test    byte [rax + condition.outcomes], ORDERING
    jnz     .by_value
    invoke  numeral_is_padded, [self + pair.left + side.text], [self + pair.left + side.size]
    mov     is_code.d, eax
    invoke  numeral_is_padded, [self + pair.right + side.text], [self + pair.right + side.size]
    or      eax, is_code.d
    mov     eax, UNSETTLED
    jnz     .done
.by_value:
    mov     al, [self + pair.left + side.is_cut]
    or      al, [self + pair.right + side.is_cut]
    jnz     .by_texts
    mov     rax, [self + pair.left + side.value]
    mov     rdx, [self + pair.left + side.value + 8]
    sub     rax, [self + pair.right + side.value]
    sbb     rdx, [self + pair.right + side.value + 8]
    or      rax, rdx
    jz      .done
    sar     rdx, 63
    lea     eax, [rdx * 2 + 1]
    jmp     .done
.by_texts:
    mov     rax, [self + pair.left + clock.worker]
    invoke  numeral_order, [self + pair.left + side.text], [self + pair.left + side.size], \
            [self + pair.right + side.text], [self + pair.right + side.size], [rax + worker.layout]
.done:
    restore
    ret
endproc

; pair_as_times: compare two cells as times: as instants if both have an offset, and else as clocks.
;   in:    rdi = pair*
;   out:   eax = -1, 0, 1, UNSETTLED or DOUBTED
proc pair_as_times
    save    self=rdi, left, right, problem, culprit
    lea     left, [self + pair.left]
    lea     right, [self + pair.right]
    mov     culprit, left
    invoke  clock_parse, left, [self + pair.row]
    mov     problem.d, eax
    dec     eax
    cmp     eax, PROBLEM_LAST_SKIPPABLE
    jb      .unsettled
    invoke  clock_parse, right, [self + pair.row]
    lea     ecx, [rax - 1]
    cmp     ecx, PROBLEM_LAST_SKIPPABLE
    jb      .unsettled
    mov     cl, [left + moment.kind]
    cmp     cl, [right + moment.kind]
    jne     .unsettled
    test    problem.d, problem.d
    cmovz   culprit, right
    cmovz   problem.d, eax
    test    problem.d, problem.d
    jnz     .doubt

    cmp     qword [the_plan + plan.zone_name], 0
    jne     .convert
    mov     eax, [left + moment.offset]
    cmp     eax, [right + moment.offset]
    cmovl   eax, [right + moment.offset]
    cmp     eax, OFFSET_NAMED
    jg      .compare
    je      .named
.convert:
    mov     culprit, left
.next_side:
    mov     byte [culprit + clock.zones], ZONES_INSTANTS
    invoke  clock_convert, culprit
    mov     problem.d, eax
    test    eax, eax
    jnz     .doubt
    add     culprit, side_size
    cmp     culprit, right
    je      .next_side
.compare:
    mov     rax, [left + moment.seconds]
    cmp     rax, [right + moment.seconds]
    jne     .by_flags
    mov     eax, [left + moment.nanoseconds]
    cmp     eax, [right + moment.nanoseconds]
.by_flags:
    setg    al
    setl    cl
    sub     al, cl
    movsx   eax, al
.done:
    restore
    ret

    ; The clocks of two zones compare only if those are one. If not, the left column's facts tell.
.named:
    mov     eax, [left + moment.offset]
    cmp     eax, [right + moment.offset]
    jne     .note_both
    mov     eax, [left + clock.region]
    cmp     eax, [right + clock.region]
    je      .compare
.note_both:
    push    qword [right + clock.pick]
    mov     rax, [left + clock.pick]
    mov     [right + clock.pick], rax
    mov     byte [left + clock.zones], ZONES_CLOCKS
    mov     byte [right + clock.zones], ZONES_CLOCKS
    invoke  clock_convert, left
    invoke  clock_convert, right
    pop     qword [right + clock.pick]
    jmp     .compare
.unsettled:
    mov     eax, UNSETTLED
    jmp     .done
.doubt:
    invoke  pair_doubt, self, culprit, problem.d
    jmp     .done
endproc
