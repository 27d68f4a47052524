; Giving each row the text of its time's period. That is written once, and then kept in a memo under
; the period's *tag*: its number, with the kind of its times above that.

%include "include/macros.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/memo.inc"
%include "1brc/steps/periods.inc"
%include "1brc/steps/time_span.inc"

; The seconds of the years 0 to 9999.
FIRST_SECOND equ -719_528 * DAY
END_SECOND   equ 2_932_897 * DAY

; tag_kind REGISTER: turn a TIME kind into the tag of its period 0. No tag is 0, as a free note's is.
%macro tag_kind 1
    inc     %1
    shl     %1, 60
%endmacro

; periods_fill: give each row the text of its period. One without a time gets none.
;   in:    rdi = worker*; rsi = step*; rdx = periods*
;   fails: with a message, without memory
proc periods_fill
    save    self=rdi, state=rdx, values, texts
    cells_of texts, [rsi + step.output]
    lea     values, [texts + cells_size]
    mov     [state + periods.times], values
    mov     [state + periods.texts], texts
    invoke  clock_open, state, self, [rsi + step.input]
    invoke  memo_begin, texts
    invoke  periods_try_all, state
    mov     [texts + cells.is_uniform], rax
    test    eax, eax
    jnz     .done

    mov     qword [values + cells.kinds], 0
    invoke  time_read_block, state, values
    mov     rdx, [values + cells.kinds]
    mov     eax, TIME_NONE
    lea     rcx, [rdx - 1]
    test    rcx, rdx
    jnz     .has_kind
    bts     rdx, rax                    ; there may be no time at all
    bsf     rax, rdx
.has_kind:
    mov     [state + periods.kind], rax
    invoke  periods_each_row, state, [self + worker.rows]
    cmp     qword [values + cells.has_problems], 0
    jne     .some_without
.done:
    restore
    ret

    ; The junk in a cell without a time may have been given some text.
.some_without:
    mov     rcx, [self + worker.rows]
.next_row:
    cmp     byte [values + cells.problems + rcx - 1], 1
    sbb     eax, eax
    and     [texts + CELL_SIZES + (rcx - 1) * 4], eax
    dec     ecx
    jnz     .next_row
    jmp     .done
endproc

; What periods_each_row needs to find a narrow value's note.
struc seeker
    .lift:    resq 1    ; a value plus this is above 0, and a multiple of .length where a period starts
    .length:  resq 1
    .inverse: resq 1    ; 2^64 over that, rounded down
    .first:   resq 1    ; the tag of the period that is lifted to 0
endstruc

; periods_each_row: give each row the text of its time. Where the memo has that, no branch depends on
; the order of the rows, and a multiplication stands for the division: it is at most 1 too low.
;   in:    rdi = periods*; rsi = the rows
;   fails: with a message, without memory
proc periods_each_row
    save    self=rdi, index=rsi, values, texts, known, block
    frame   seeker_size
    mov     values, [self + periods.times]
    mov     texts, [self + periods.texts]
    mov     known, [texts + cells.memo]
    mov     block.d, [known + memo.block]
    imul    rcx, [self + periods.seconds], NARROW_ONE
    mov     [rsp + seeker.length], rcx
    mov     edx, 1
    xor     eax, eax
    div     rcx
    mov     [rsp + seeker.inverse], rax
    mov     rdx, 1 << 60                ; microseconds, far more than there are before 1970
    mul     rdx
    imul    rcx, rdx
    imul    rax, [self + periods.origin], NARROW_ONE
    sub     rcx, rax
    mov     [rsp + seeker.lift], rcx
    mov     rax, [self + periods.kind]
    mov     ecx, TIME_NONE              ; which no note has
    cmp     qword [values + cells.is_wide], 0
    cmovne  rax, rcx
    tag_kind rax
    sub     rax, rdx
    mov     [rsp + seeker.first], rax

align 32
.next_row:
    mov     rcx, [values + CELL_VALUES + (index - 1) * NARROW_SIZE]
    add     rcx, [rsp + seeker.lift]
    mov     rax, [rsp + seeker.inverse]
    mul     rcx
    lea     rax, [rdx + 1]
    imul    rax, [rsp + seeker.length]
    cmp     rcx, rax
    sbb     rdx, -1
    add     rdx, [rsp + seeker.first]
    mov     eax, edx
    and     eax, (1 << MEMO_BITS) - 1
    imul    eax, note_size
    lea     rax, [known + memo.notes + rax + note.text]
    cmp     [rax - note.text + note.value], rdx
    jne     .unknown
    mov     [rax - note.text + note.block], block.d
    mov     edx, [rax - note.text + note.size]
.store:
    mov     [texts + CELL_STARTS + (index - 1) * 8], rax
    mov     [texts + CELL_SIZES + (index - 1) * 4], edx
    dec     index
    jnz     .next_row
    restore
    ret

.unknown:
    invoke  periods_of_row, self, &[index - 1]
    jmp     .store
endproc

; periods_try_all: see whether a block's texts alone show that all its times lie in one period, and if so
; give each row the text of that. Then only the two ends of their span need be read.
;   in:    rdi = periods*
;   out:   rax = 1 or 0
;   fails: with a message, without memory
proc periods_try_all
    save    self=rdi, written, values, found, size, rows
    frame   time_span_size
    mov     written, [self + clock.texts]
    mov     values, [self + periods.times]
    invoke  time_span_find, rsp, self
    test    eax, eax
    jz      .done

    ; For a moment, the ends take the place of the first row.
    invoke  cells_clear_problems, values
    mov     qword [values + cells.is_wide], 0
    mov     rows, [written + CELL_STARTS]
    xor     found.d, found.d
    lea     rax, [rsp + time_span.least]
.next_end:
    mov     [written + CELL_STARTS], rax
    invoke  clock_parse, self, 0
    mov     [written + CELL_STARTS], rows
    test    eax, eax
    jnz     .other
    invoke  time_span_fits, rsp, self
    test    eax, eax
    jz      .done
    invoke  clock_convert, self
    test    eax, eax
    jnz     .other
    imul    rax, [self + moment.seconds], NARROW_ONE
    mov     [values + CELL_VALUES], rax
    movzx   eax, byte [self + moment.kind]
    mov     [self + periods.kind], rax
    invoke  periods_of_row, self, 0
    mov     size.d, edx
    xchg    found, rax
    test    rax, rax
    jnz     .has_both
    lea     rax, [rsp + time_span.greatest]
    jmp     .next_end
.has_both:
    cmp     rax, found
    jne     .other
    test    size.d, size.d
    jz      .other

    mov     rax, [self + clock.worker]
    mov     rows, [rax + worker.rows]
    mov     rdi, [self + periods.texts]
    movq    xmm0, found
    movd    xmm1, size.d
    punpcklqdq xmm0, xmm0
    pshufd  xmm1, xmm1, 0
    xor     ecx, ecx
.next_four:
    movdqa  [rdi + CELL_STARTS + rcx * 8], xmm0
    movdqa  [rdi + CELL_STARTS + rcx * 8 + 16], xmm0
    movdqa  [rdi + CELL_SIZES + rcx * 4], xmm1
    add     ecx, 4
    cmp     rcx, rows
    jb      .next_four
    mov     eax, 1
.done:
    restore
    ret

.other:
    xor     eax, eax
    jmp     .done
endproc

; divide_down DIVISOR: rax = rdx:rax over a divisor above 0, rounded down. Clobbers rdx.
%macro divide_down 1
    idiv    %1
    sar     rdx, 63
    add     rax, rdx
%endmacro

; periods_of_row: find the text of one row. A time that lacks a field for it gets a problem.
;   in:    rdi = periods*; rsi = the row
;   out:   rax, rdx = the text and its size
;   fails: with a message, without memory
proc periods_of_row
    save    self=rdi, index=rsi, values, kind, start, found
    mov     values, [self + periods.times]
    cmp     byte [values + cells.problems + index], 0
    jne     .none
    mov     kind, [self + periods.kind]
    cmp     kind, TIME_NONE
    je      .own_kind
.has_kind:
    mov     ecx, PROBLEM_NO_DATE
    cmp     kind, [self + periods.last_kind]
    ja      .problem
    cmp     qword [values + cells.is_wide], 0
    jne     .wide
    mov     rax, [values + CELL_VALUES + index * NARROW_SIZE]
    imul    rcx, [self + periods.origin], NARROW_ONE
    imul    rsi, [self + periods.seconds], NARROW_ONE
.divide:
    sub     rax, rcx
    cqo
    divide_down rsi
    mov     found, rax
    imul    rax, [self + periods.seconds]
    add     rax, [self + periods.origin]
    mov     start, rax
    mov     ecx, PROBLEM_NOT_A_TIME
    mov     rdx, -FIRST_SECOND
    add     rax, rdx
    mov     rdx, END_SECOND - FIRST_SECOND
    cmp     rax, rdx
    jae     .problem

    mov     rdx, kind
    tag_kind rdx
    add     rdx, found
    invoke  memo_find, [self + clock.worker], [self + periods.texts], rdx, found
    mov     found, rax
    jc      .write
.has_note:
    lea     rax, [found + note.text]
    mov     edx, [found + note.size]
    restore
    ret

.write:
    mov     [self + moment.seconds], start
    mov     [self + moment.kind], kind.b
    invoke  [self + periods.write], &[found + note.text], self, [self + periods.argument]
    sub     rax, found
    sub     eax, note.text
    mov     [found + note.size], eax
    jmp     .has_note
.own_kind:
    invoke  clock_parse, self, index
    movzx   kind.d, byte [self + moment.kind]
    jmp     .has_kind
.wide:
    invoke  cells_value, values, index
    mov     rcx, WIDE_ONE
    divide_down rcx
    mov     rcx, [self + periods.origin]
    mov     rsi, [self + periods.seconds]
    jmp     .divide

.problem:
    mov     [values + cells.problems + index], cl
    or      [values + cells.has_problems], ecx
.none:
    lea     rax, [no_text]
    xor     edx, edx
    restore
    ret
endproc
