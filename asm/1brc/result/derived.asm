; What the result owes to derived columns: the order of their keys, and the decimals of figures whose
; values were rounded. Facts tell of both, so a merge need not know how a column was made.

%include "include/macros.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/row/facts.inc"
%include "1brc/result/result.inc"

; derived_order: order the key columns that hold made numbers by value, even if some are missing, and
; those of a format by the calendar.
;   in:    rdi = order*
proc derived_order
    save    self=rdi, index
    cmp     qword [the_plan + plan.output], OUTPUT_PARTIAL
    je      .done
    mov     index, [the_plan + plan.key_count]
    cmp     index, MAX_KEY_COLUMNS
    ja      .done
.next_column:
    dec     index
    js      .done
    invoke  facts_least, index, FACT_CALENDAR
    mov     [self + order.places + index * 8], rax
    invoke  facts_least, index, FACT_NUMBERS
    or      rax, [self + order.places + index * 8]
    jz      .next_column
    bts     [self + order.numeric], index
    cmp     qword [self + order.places + index * 8], 0
    je      .next_column
    btr     [self + order.whole], index
    jmp     .next_column
.done:
    restore
    ret
endproc

; derived_decimals: make a figure of rounded values print as a mean of their operands would.
;   in:    rdi = printed*, filled in for exact values
proc derived_decimals
    save    self=rdi, shown
    mov     shown, [self + printed.figure]
    invoke  aggregate_at, [shown + figure.aggregate]
    cmp     dword [rax + aggregate.reads_numbers], 0
    je      .done
    cmp     dword [rax + aggregate.kind], FIGURE_PERCENT
    je      .done
    invoke  facts_of_subject, [shown + figure.subject]
    test    rax, rax
    jz      .done
    bt      dword [rax + facts.known], FACT_ROUNDED
    jnc     .done
    mov     rdx, [the_plan + plan.precision]
    lea     rcx, [figure_write]
    test    rdx, rdx
    jns     .store
    mov     edx, WIDE_DECIMALS          ; a partial may have any number
    cmp     rdx, [rax + facts.most + FACT_ROUNDED * 8]
    cmova   rdx, [rax + facts.most + FACT_ROUNDED * 8]
    add     edx, EXTRA_DECIMALS
    lea     rcx, [figure_write_stretched]
.store:
    mov     [self + printed.decimals], rdx
    mov     [self + printed.write], rcx
.done:
    restore
    ret
endproc
