; The median and the other percentiles. The state is a sample: all the values.
;
; With n values in order, the percentile of rank p lies at the place p * (n - 1),
; from 0. Between two places it is interpolated linearly.

%include "include/macros.inc"
%include "1brc/aggregate/define.inc"
%include "1brc/aggregate/sample.inc"
%include "1brc/aggregate/values.inc"

define_aggregate percentile, "p", FIGURE_ROUNDED, NEEDS(PERCENTILE)
define_form sample_size, percentile_add_8, percentile_merge_8
define_form sample_size, percentile_add_16, percentile_merge_16
define_state 1, state_keep, percentile_widen, percentile_prepare, sample_write, sample_read, state_accept

define_aggregate median, "median", FIGURE_ROUNDED, NEEDS(PERCENTILE)

; So few bytes of values are sorted sooner than they are abridged.
MOST_SORTED equ 256

variable percentile_ranks, MAX_FIGURES * 8      ; of the figures, ascending
variable percentile_rank_count, 8
variable percentile_other_figures, 8            ; that are made of a sample

%macro define_loops 1
; percentile_add_SIZE: append values to the samples.
;   in:    as add_loop
proc percentile_add_%1
    alias   cursor, r9
    alias   held,   r10

    ; With many keys nearly every store misses the cache, and stores wait for each other.
    mov     rax, rdx
.next_prefetch:
    mov     r8, [rdi + rax * 8 - 8]
    mov     cursor, [STATE + buffer.cursor]
    prefetcht0 [cursor]
    dec     rax
    jnz     .next_prefetch

    xor     held.d, held.d
    add_loop %1
.append:
    mov     cursor, [STATE + buffer.cursor]
    cmp     cursor, [STATE + buffer.limit]
    je      .full
    store_value %1, cursor, rax, rdx
    add     cursor, %1
    mov     [STATE + buffer.cursor], cursor
    end_add_loop held

.full:
    save    rdi, rsi, rcx, r8, rax, rdx
    push    held
    invoke  sample_make_room, &[STATE], %1
    pop     held
    add     held, rax
    restore
    jmp     .append
endproc

; percentile_merge_SIZE: merge samples.
;   in:    as merge_loop
proc percentile_merge_%1
    ; Ask early for the newest chunks, and the runs.
    mov     r10, rdx
.next_prefetch:
    mov     r8, [rdi + r10 * 8 - 8]
    mov     r9, [rsi + r10 * 8 - 8]
    mov     rax, [STATE + buffer.cursor]
    prefetcht0 [rax]
    mov     rax, [STATE + buffer.limit]
    prefetcht0 [rax]
    mov     rax, [STATE + sample.runs]
    prefetcht0 [rax]
    mov     rax, [OTHER + buffer.limit]
    prefetcht0 [rax]
    prefetcht0 [rax - CACHE_LINE / 2]
    dec     r10
    jnz     .next_prefetch

    merge_loop
    save    rdi, rsi, rdx, rcx
    lea     rdi, [STATE]
    mov     esi, %1
    invoke  sample_merge, rdi, rsi, &[OTHER]
    restore
    end_merge_loop
endproc
%endmacro

define_loops 8
define_loops 16

; percentile_widen: make wide runs of a narrow sample's values.
;   in:    as state.widen
proc percentile_widen
    alias   source, r8
    alias   run,    r9
    alias   left,   r10
    save    wide=rdi, narrow=rdx

    cmp     qword [narrow + buffer.limit], 0
    je      .has_runs
    invoke  sample_fold, narrow, NARROW_SIZE
    invoke  buffer_free, narrow
.has_runs:
    mov     narrow, [narrow + sample.runs]
    test    narrow, narrow
    jz      .done
    invoke  runs_new, [narrow + runs.count], WIDE_SIZE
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
    invoke  runs_close, rdi, WIDE_SIZE, run, [source + NARROW_SIZE]
    invoke  runs_free, narrow
.done:
    restore
    ret
endproc

; percentile_note_figure: tell of a figure that will be asked for. Without that, samples stay whole.
;   in:    rdi = figure*
proc percentile_note_figure
    alias   rank,  rdx
    alias   index, rcx
    alias   ranks, rsi
    mov     rank, [rdi + figure.rank]
    mov     rdi, [rdi + figure.aggregate]
    cmp     edi, AGGREGATE_PERCENTILE
    je      .insert
    mov     rank, RANK_ONE / 2
    cmp     edi, AGGREGATE_MEDIAN
    je      .insert
    call    aggregate_at
    bt      dword [rax + aggregate.needs], AGGREGATE_PERCENTILE
    adc     qword [percentile_other_figures], 0
    ret

.insert:
    lea     ranks, [percentile_ranks]
    mov     index, [percentile_rank_count]
    inc     qword [percentile_rank_count]
.next_place:
    mov     [ranks + index * 8], rank
    jrcxz   .done
    dec     index
    mov     rax, [ranks + index * 8]
    cmp     rax, rank
    jbe     .done
    mov     [ranks + index * 8 + 8], rax
    jmp     .next_place
.done:
    ret
endproc

; percentile_prepare: leave the values of a sample that figures need in order in one place: the
; runs if it has any, and else the buffer.
;   in:    as state.prepare
proc percentile_prepare
    mov     rsi, [shape_in_use]
    mov     rsi, [rsi + shape.value_size]
    cmp     qword [rdi + sample.runs], 0
    jne     sample_fold
    call    buffer_measure
    jz      .done
    mov     rdx, rax
    cmp     rdx, MOST_SORTED
    jbe     buffer_sort
    cmp     qword [percentile_other_figures], 0
    jne     buffer_sort
    lea     rcx, [percentile_ranks]
    mov     r8, [percentile_rank_count]
    test    r8, r8
    jz      buffer_sort
    jmp     sample_abridge
.done:
    ret
endproc

; percentile_find: find the value at a place in a prepared sample.
;   in:    rdi = sample*; rsi = the size of a value; rdx = the place, from 0
;   out:   rax = the value's address; rdi, rsi and rdx are kept
proc percentile_find
    save    rdi, rsi, rdx
    mov     rax, [rdi + sample.runs]
    test    rax, rax
    jz      .in_buffer
    invoke  runs_find, rax, rsi, rdx
    restore
    ret

.in_buffer:
    call    buffer_find
    restore
    ret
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
    alias   weight, r12     ; of the upper value, in units of a rank
    save    result=rdi, size=r9, weight, lower
    frame   ratio_size

    find_state rsi, PERCENTILE
    lea     rax, [r8 - 1]
    mul     rdx
    mov     rcx, RANK_ONE
    div     rcx
    mov     weight, rdx
    invoke  percentile_find, rsi, size, rax
    mov     lower, rax
    test    weight, weight
    jz      .one_value
    inc     rdx
    call    percentile_find
    cmp     rax, lower
    je      .one_value

    %macro weigh_value 2
        mov     edx, size.d
        shr     edx, 3
        invoke  ratio_load, %1, %2, rdx, rcx, r8, size
        invoke  words_multiply, rdi, rsi, weight
    %endmacro
    weigh_value rsp, rax
    mov     rax, RANK_ONE
    neg     weight
    add     weight, rax
    weigh_value result, lower
    invoke  words_add, rdi, rsi, rsp
    mov     rax, RANK_ONE
    mov     [result + ratio.divisors], rax
    mov     ecx, FORM_RATIO
    restore
    ret

.one_value:
    pass    result, lower, rdx, rcx, r8, size
    restore
    jmp     ratio_of_value
endproc
