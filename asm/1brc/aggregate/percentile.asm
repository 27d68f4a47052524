; The median and the other percentiles. The state is a sample: all the values.
;
; With n values in order, the percentile of rank p lies at the place p * (n - 1),
; from 0. Between two places it is interpolated linearly.

%include "include/macros.inc"
%include "runtime/number.inc"
%include "1brc/aggregate/decimal.inc"
%include "1brc/aggregate/define.inc"
%include "1brc/aggregate/sample.inc"
%include "1brc/aggregate/values.inc"

define_aggregate percentile, "p", FIGURE_ROUNDED, NEEDS(PERCENTILE)
define_form sample_size, percentile_add_8, percentile_merge_8
define_form sample_size, percentile_add_16, percentile_merge_16
define_state 1, state_keep, percentile_widen, percentile_prepare, percentile_write, percentile_read, state_accept

define_aggregate median, "median", FIGURE_ROUNDED, NEEDS(PERCENTILE)

WIDE_RUN_SIZE equ WIDE_SIZE + 8

%macro define_loops 1
; percentile_add_SIZE: append values to the samples.
;   in:    as add_loop
proc percentile_add_%1
    alias   cursor, r9
    alias   held,   r10

    xor     held.d, held.d
    add_loop %1
.append:
    mov     cursor, [STATE + sample.cursor]
    cmp     cursor, [STATE + sample.limit]
    je      .full
    store_value %1, cursor, rax, rdx
    add     cursor, %1
    mov     [STATE + sample.cursor], cursor
    end_add_loop held

.full:
    save    rdi, rsi, rcx, r8, rax, rdx
    push    held
    lea     rdi, [STATE]
    mov     esi, %1
    call    sample_make_room
    pop     held
    add     held, rax
    restore
    jmp     .append
endproc

; percentile_merge_SIZE: merge samples.
;   in:    as merge_loop
proc percentile_merge_%1
    merge_loop
    save    rdi, rsi, rdx, rcx
    lea     rdi, [STATE]
    mov     esi, %1
    lea     rdx, [OTHER]
    call    sample_merge
    restore
    end_merge_loop
endproc
%endmacro

define_loops 8
define_loops 16

; percentile_widen: make wide runs of a narrow sample's values.
;   in:    as state.widen
proc percentile_widen
    alias   wide,   rbx
    alias   narrow, rbp
    alias   source, r8
    alias   run,    r9
    alias   left,   r10
    save    wide, narrow

    mov     wide, rdi
    mov     narrow, rdx
    mov     rdi, narrow
    mov     esi, NARROW_SIZE
    call    sample_sort
    mov     narrow, [narrow + sample.runs]
    test    narrow, narrow
    jz      .done
    mov     rdi, [narrow + runs.count]
    mov     esi, WIDE_SIZE
    call    runs_new
    mov     [wide + sample.runs], rax
    mov     rdi, rax
    lea     source, [narrow + runs.first]
    lea     run, [rax + runs.first]
    mov     left, [narrow + runs.count]
.next_run:
    mov     rax, WIDEN_FACTOR
    imul    qword [source]
    store_value WIDE_SIZE, run, rax, rdx
    mov     rax, [source + NARROW_SIZE]
    mov     [run + WIDE_SIZE], rax
    add     source, NARROW_SIZE + 8
    add     run, WIDE_RUN_SIZE
    dec     left
    jnz     .next_run
    mov     esi, WIDE_SIZE
    mov     rdx, run
    mov     rcx, [source + NARROW_SIZE]
    call    runs_close
    mov     rdi, narrow
    call    runs_free
.done:
    restore
    ret
endproc

; percentile_prepare: sort a sample.
;   in:    as state.prepare
proc percentile_prepare
    mov     rsi, [shape_in_use]
    mov     rsi, [rsi + shape.value_size]
    jmp     sample_sort
endproc

; median_finish: give the percentile in the middle.
;   in:    as `finish`
proc median_finish
    mov     rdx, RANK_ONE / 2
    jmp     percentile_at
endproc

; percentile_finish: give the percentile of the figure's rank.
;   in:    as `finish`
proc percentile_finish
    mov     rdx, [rdx + figure.rank]
    jmp     percentile_at
endproc

; percentile_at: give the percentile of a rank.
;   in:    as `finish`, but rdx = the rank
proc percentile_at
    alias   result, rbx
    alias   size,   rbp
    alias   weight, r12     ; of the upper value, in units of a rank
    alias   lower,  r13
    save    result, size, weight, lower
    frame   ratio_size

    mov     result, rdi
    mov     size, r9
    find_state rsi, PERCENTILE
    lea     rax, [r8 - 1]
    mul     rdx
    mov     rcx, RANK_ONE
    div     rcx
    mov     weight, rdx
    mov     rdi, [rsi + sample.runs]
    mov     rsi, size
    mov     rdx, rax
    call    runs_find
    mov     lower, rax
    test    weight, weight
    jz      .one_value
    inc     rdx
    call    runs_find
    cmp     rax, lower
    je      .one_value

    %macro weigh_value 2
        mov     rdi, %1
        mov     rsi, %2
        mov     edx, size.d
        shr     edx, 3
        mov     r9, size
        call    ratio_load
        mov     rdx, weight
        call    words_multiply
    %endmacro
    weigh_value rsp, rax
    mov     rax, RANK_ONE
    neg     weight
    add     weight, rax
    weigh_value result, lower
    mov     rdx, rsp
    call    words_add
    mov     rax, RANK_ONE
    mov     [result + ratio.divisors], rax
    mov     ecx, FORM_RATIO
    restore
    ret

.one_value:
    mov     rdi, result
    mov     rsi, lower
    mov     r9, size
    restore
    jmp     ratio_of_value
endproc

; percentile_write: write a tab and the values in order, with spaces between them.
; One that occurs several times is written once, as VALUE*TIMES.
;   in:    as state.write
proc percentile_write
    alias   text,  rbx
    alias   run,   rbp
    alias   size,  r12
    alias   times_seen, r13
    save    text, run, size, times_seen
    frame   ratio_size + 2 + FIGURE_ROOM + NUMBER_DIGITS
    %define item rsp + ratio_size

    mov     text, rdx
    mov     run, [rdi + sample.runs]
    mov     size, [shape_in_use]
    mov     size, [size + shape.value_size]
    mov     byte [item], TAB
    lea     rax, [item + 1]
    test    run, run
    jz      .append
    add     run, runs.first
.next_run:
    mov     rdi, rsp
    mov     rsi, run
    mov     r9, size
    call    ratio_of_value
    lea     rdi, [item + 1]
    mov     rsi, rsp
    mov     r8, [text + state_text.decimals]
    call    decimal_write_form
    mov     rcx, [run + size]
    lea     run, [run + size + 8]
    mov     times_seen, [run + size]
    sub     times_seen, rcx
    cmp     times_seen, 1
    je      .append
    mov     byte [rax], '*'
    mov     rsi, times_seen
    lea     rdi, [rax + 1]
    push    rdi
    call    number_write
    pop     rdi
    add     rax, rdi
.append:
    lea     rsi, [item]
    mov     rdx, rax
    sub     rdx, rsi
    mov     rdi, [text + state_text.target]
    call    [text + state_text.append]
    test    run, run
    jz      .done
    mov     byte [item], ' '
    mov     rax, [run + size]
    cmp     rax, [text + state_text.values]
    jb      .next_run
.done:
    restore
    ret
    %undef item
endproc

; percentile_read: read what percentile_write writes. The values must ascend, and
; be as many as the row says.
;   in:    as state.read
;   out:   eax = 1
;   fails: eax = 0
proc percentile_read
    alias   text,   rbx
    alias   self,   rbp
    alias   cursor, r12
    alias   run,    r13
    alias   total,  r14
    save    text, self, cursor, run, total
    frame   RATIO_WORDS * 8

    mov     text, rdx
    mov     self, rdi
    mov     cursor, [text + state_text.cursor]
    cmp     byte [cursor], TAB
    jne     .bad
    inc     cursor
    cmp     qword [text + state_text.values], 0
    je      .done

    mov     edi, 1
    mov     rax, cursor
.count_spaces:
    cmp     byte [rax], ' ' + 1
    adc     rdi, 0
    cmp     byte [rax], ' '
    lea     rax, [rax + 1]
    jae     .count_spaces
    mov     esi, WIDE_SIZE
    call    runs_new
    mov     [self + sample.runs], rax
    lea     run, [rax + runs.first]
    xor     total.d, total.d
.next_run:
    mov     rdi, cursor
    mov     rsi, rsp
    mov     edx, VALUE_DIGITS
    mov     rcx, [text + state_text.decimals]
    mov     r8d, WIDE_DECIMALS
    call    decimal_read
    test    rax, rax
    jz      .bad
    mov     cursor, rax
    load_value WIDE_SIZE, rax, rdx, rsp
    store_value WIDE_SIZE, run, rax, rdx
    mov     [run + WIDE_SIZE], total
    test    total, total
    jz      .ascends
    load_value WIDE_SIZE, r8, r9, run - WIDE_RUN_SIZE
    compare_values WIDE_SIZE, r8, r9, rax, rdx
    jge     .bad
.ascends:
    add     run, WIDE_RUN_SIZE
    mov     eax, 1
    cmp     byte [cursor], '*'
    jne     .has_times
    lea     rdi, [cursor + 1]
    call    number_read
    mov     cursor, rdx
    test    rdx, rdx
    jz      .bad
    test    rax, rax
    jz      .bad
.has_times:
    add     total, rax
    jc      .bad
    cmp     byte [cursor], ' '
    jne     .close
    inc     cursor
    jmp     .next_run
.close:
    cmp     total, [text + state_text.values]
    jne     .bad
    mov     rdi, [self + sample.runs]
    mov     esi, WIDE_SIZE
    mov     rdx, run
    mov     rcx, total
    call    runs_close
.done:
    mov     [text + state_text.cursor], cursor
    mov     eax, 1
    restore
    ret

.bad:
    xor     eax, eax
    restore
    ret
endproc
