; Texts for periods of time: COL:5m is the start of a time's bucket, and COL:%H what a format makes
; of it. Either is the same throughout a *period* of some seconds, so it is written once for each.
; Rows in the order of time mostly lie in the period of the row before, which one comparison tells.

%include "include/macros.inc"
%include "1brc/value/time_format.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/clock.inc"
%include "1brc/steps/memo.inc"
%include "1brc/steps/time_span.inc"
%include "1brc/steps/bucket.inc"

%if FORMAT_ROOM > NOTE_ROOM || TIME_ROOM > NOTE_ROOM
    %error a note must hold either text
%endif

define_step bucket, TYPE_TEXT, bucket_read, TYPE_TIME
define_step format, TYPE_TEXT, bucket_read_format, TYPE_TIME

; The seconds of the years 0 to 9999.
FIRST_SECOND equ -719_528 * DAY
END_SECOND   equ 2_932_897 * DAY

; The clock comes first, so a periods* also serves as one, and as a moment*.
struc periods
    .clock:     resb clock_size
    .texts:     resq 1      ; cells*, for the step's column
    .times:     resq 1      ; and for the next
    .argument:  resq 1      ; for .write
    .write:     resq 1      ; routine(room, moment*, argument) -> the end of the text
    .seconds:   resq 1      ; of a period
    .origin:    resq 1      ; when one of them starts
    .last_kind: resq 1      ; the last TIME kind that will do
    .kind:      resq 1      ; of all times in the block, or TIME_NONE if they differ
endstruc

; format_run: give each row the text of its time in a format.
;   in:    as a step, whose argument is a time_format*
;   fails: with a message, without memory
proc format_run
    frame   periods_size
    mov     rdx, [rsi + step.arguments]
    mov     [rsp + periods.argument], rdx
    lea     rax, [time_format_write]
    mov     [rsp + periods.write], rax
    mov     rax, [rdx + time_format.period]
    mov     [rsp + periods.seconds], rax
    mov     qword [rsp + periods.origin], 0
    mov     rax, [rdx + time_format.kind]
    mov     [rsp + periods.last_kind], rax
    invoke  bucket_fill, rdi, rsi, rsp
    restore
    ret
endproc

; bucket_run: give each row the start of its bucket. Months differ in length, so their periods are days.
;   in:    as a step, whose arguments are a `bucket`
;   fails: with a message, without memory
proc bucket_run
    frame   periods_size
    lea     rdx, [rsi + step.arguments]
    mov     [rsp + periods.argument], rdx
    lea     rax, [bucket_write]
    mov     [rsp + periods.write], rax
    mov     eax, DAY
    cmp     byte [rdx + bucket.grain], GRAIN_DAY
    cmovae  rax, [rdx + bucket.length]
    mov     [rsp + periods.seconds], rax
    mov     eax, [rdx + bucket.origin]
    mov     [rsp + periods.origin], rax
    movzx   eax, byte [rdx + bucket.kind]
    mov     [rsp + periods.last_kind], rax
    invoke  bucket_fill, rdi, rsi, rsp
    restore
    ret
endproc

; bucket_write: write the start of a bucket.
;   in:    rdi = TIME_ROOM bytes; rsi = moment*, at the start of a period; rdx = bucket*
;   out:   rax = the end of the text
proc bucket_write
    save    target=rdi, time=rsi, wanted=rdx
    mov     al, [wanted + bucket.grain]
    mov     [time + moment.grain], al
    cmp     al, GRAIN_DAY
    jae     .write
    call    time_split
    imul    eax, [time + moment.fields + GRAIN_YEAR * 4], MONTHS
    add     eax, [time + moment.fields + GRAIN_MONTH * 4]
    dec     eax
    mov     ecx, eax
    xor     edx, edx
    div     dword [wanted + bucket.length]
    sub     ecx, edx
    mov     eax, ecx
    xor     edx, edx
    mov     ecx, MONTHS
    div     ecx
    invoke  time_days, eax, &[rdx + 1], 1
    imul    rax, DAY
    mov     [time + moment.seconds], rax
.write:
    pass    target, time
    restore
    jmp     time_write
endproc

; bucket_fill: give each row the text of its period. One without a time gets none.
;   in:    rdi = worker*; rsi = step*; rdx = periods*, from .argument to .last_kind
;   fails: with a message, without memory
proc bucket_fill
    alias   found, rax                  ; a text,
    alias   size,  rdx
    alias   start, rcx                  ; the narrow values that have it,
    alias   span,  r8                   ; and how many they are
    save    self=rdi, state=rdx, values, texts, index, changes
    cells_of texts, [rsi + step.output]
    lea     values, [texts + cells_size]
    mov     [state + periods.times], values
    mov     [state + periods.texts], texts
    invoke  clock_open, state, self, [rsi + step.input]
    invoke  memo_begin, texts
    invoke  bucket_try_all, state
    mov     [texts + cells.is_uniform], rax
    test    eax, eax
    jnz     .done
    mov     qword [values + cells.kinds], 0
    invoke  time_read_block, state, values
    mov     rdx, [values + cells.kinds]
    bsf     rax, rdx
    lea     rcx, [rdx - 1]
    test    rcx, rdx
    jz      .has_kind
    mov     eax, TIME_NONE
.has_kind:
    mov     [state + periods.kind], rax

    mov     index, [self + worker.rows]
    xor     changes.d, changes.d
.other_period:
    inc     changes
    invoke  bucket_of_row, state, &[index - 1]
align 32
.store:
    mov     [texts + CELL_STARTS + (index - 1) * 8], found
    mov     [texts + CELL_SIZES + (index - 1) * 4], size.d
    dec     index
    jz      .filled
    mov     rsi, [values + CELL_VALUES + (index - 1) * NARROW_SIZE]
    sub     rsi, start
    cmp     rsi, span
    jb      .store
    jmp     .other_period

    ; The junk in a cell without a time may have lain in the period in hand.
.filled:
    cmp     qword [values + cells.has_problems], 0
    jne     .some_without
    cmp     changes, 1
    sete    [texts + cells.is_uniform]
.done:
    restore
    ret

.some_without:
    mov     index, [self + worker.rows]
.next_row:
    cmp     byte [values + cells.problems + index - 1], 1
    sbb     eax, eax
    and     [texts + CELL_SIZES + (index - 1) * 4], eax
    dec     index
    jnz     .next_row
    jmp     .done
endproc

; bucket_try_all: see whether a block's texts alone show that all its times lie in one period, and if so
; give each row the text of that. Then only the two ends of their span need be read.
;   in:    rdi = periods*
;   out:   rax = 1 or 0
;   fails: with a message, without memory
proc bucket_try_all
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
    invoke  bucket_of_row, self, 0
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

; bucket_of_row: find the text of one row. A time that lacks a field for it gets a problem.
;   in:    rdi = periods*; rsi = the row
;   out:   rax, rdx = the text and its size; rcx, r8 = the first narrow value that has the same,
;          and how many do; that may be 0
;   fails: with a message, without memory
proc bucket_of_row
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
    imul    rax, [self + periods.seconds]
    add     rax, [self + periods.origin]
    mov     start, rax
    mov     ecx, PROBLEM_NOT_A_TIME
    mov     rdx, -FIRST_SECOND
    add     rax, rdx
    mov     rdx, END_SECOND - FIRST_SECOND
    cmp     rax, rdx
    jae     .problem

    invoke  memo_find, [self + clock.worker], [self + periods.texts], &[start * 4 + kind]
    mov     found, rax
    jc      .write
.has_note:
    lea     rax, [found + note.text]
    mov     edx, [found + note.size]
    imul    rcx, start, NARROW_ONE
    imul    r8, [self + periods.seconds], NARROW_ONE
    cmp     kind, [self + periods.kind]
    jne     .alone
    cmp     qword [values + cells.is_wide], 0
    jne     .alone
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
.alone:
    xor     r8d, r8d
    restore
    ret
endproc
