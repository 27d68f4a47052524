; A value has 18 decimals, so 1e-30 counts as 0. Beside larger values that changes no digit of
; a figure. But a figure of its column that comes to just 0 may owe that to the rounding, and is
; not printed, unless -p has said how many decimals matter.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/row/facts.inc"
%include "1brc/result/result.inc"

; zeros_check: refuse a result with such a figure.
;   in:    rdi = result*, with its rows and figures
;   fails: with a message
proc zeros_check
    save    self=rdi, next, shown, index
    cmp     qword [the_plan + plan.precision], 0
    jge     .done
    cmp     qword [the_plan + plan.output], OUTPUT_PARTIAL
    je      .done
    lea     next, [self + result.figures]
.next_figure:
    cmp     next, [self + result.figures_end]
    je      .done
    mov     shown, [next + printed.figure]
    add     next, printed_size
    cmp     qword [shown + figure.subject], NO_SUBJECT
    je      .next_figure
    invoke  aggregate_at, [shown + figure.aggregate]
    cmp     dword [rax + aggregate.reads_numbers], 0
    je      .next_figure
    invoke  facts_least, [shown + figure.subject], FACT_TINY
    test    rax, rax
    jz      .next_figure

    invoke  zeros_finish_rows, &[self + result.rows]
    mov     index, [self + result.rows + sorted.count]
.next_row:
    dec     index
    js      .next_figure
    mov     rax, [self + result.rows + sorted.entries]
    invoke  figure_is_zero, [rax + index * 8], shown
    jne     .next_row
    lea_string rdi, "%Q would print as 0, but its column has values too small for the 18 decimals ", \
                    "that are kept (-p 18 prints it so)"
    invoke  error_fatal, rdi, [shown + figure.title], [shown + figure.title_size]
.done:
    restore
    ret
endproc

; zeros_finish_rows: finish all buckets of a sort, so that its first entries are those printed.
;   in:    rdi = sorted*
proc zeros_finish_rows
    save    rows=rdi, bucket
    mov     bucket, [rows + sorted.buckets]
.next_bucket:
    invoke  sort_finish, rows, &[bucket - 1], [rows + sorted.scratch]
    dec     bucket
    jnz     .next_bucket
    mov     qword [rows + sorted.is_finished], 1
    restore
    ret
endproc
