; Making the result, in this order:
;
;   facts      a column that can be read in two ways is refused, as is a test that was meant otherwise
;   shares     the totals that they are taken of are added up
;   survey     every group is seen once, and what concerns them all is added up
;   columns    the key gets its titles, and each figure its decimals
;   rows       the groups that pass --having are ordered, and the first are kept
;   zeros      a figure that may be zero only through rounded values is refused
;
; So a figure that needs a total of all groups belongs in the survey, and whatever
; chooses among the groups belongs with the rows.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "runtime/number.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/table/key.inc"
%include "1brc/table/summary.inc"
%include "1brc/table/table.inc"
%include "1brc/row/absent.inc"
%include "1brc/row/facts.inc"
%include "1brc/row/unmatched.inc"
%include "1brc/result/result.inc"

extern derived_order    ; derived.asm
extern derived_decimals
extern survey_groups    ; survey.asm
extern shares_total     ; shares.asm
extern having_apply     ; having.asm
extern having_passes
extern times_choose     ; times.asm
extern zeros_check      ; zeros.asm

%define UNTITLED "key"
%strlen UNTITLED_SIZE UNTITLED

section .rodata
untitled:
    db      UNTITLED
    times ENTRY_PADDING db 0

; result_make: make the result of a table.
;   in:    rdi = result*, zeroed; rsi = table*, which no thread adds to any more
;   fails: with a message and exit status 1
proc result_make
    save    self=rdi

    mov     [self + result.rows + sorted.table], rsi
    cmp     qword [the_plan + plan.output], OUTPUT_PARTIAL
    je      .survey
    call    absent_check
    call    facts_conclude
    call    facts_check_times
    call    unmatched_report
    invoke  shares_total, [self + result.rows + sorted.table]
.survey:
    invoke  survey_groups, &[self + result.rows]
    call    result_key_titles
    mov     [self + result.titles], rax
    mov     [self + result.titles_size], rdx
    invoke  result_list_figures, self
    invoke  result_choose_rows, self
    pass    self
    restore
    jmp     zeros_check
endproc

; result_key_titles: get the titles of the key's columns: the header's names, or
; else "key", or "key1", "key2" and so on.
;   out:   rax, rdx = the titles, stored like a key, and their size
;   fails: as result_make
proc result_key_titles
    mov     rax, [the_summary + summary.titles]
    mov     rdx, [the_summary + summary.titles_size]
    test    rax, rax
    jnz     .done
    lea     rax, [untitled]
    imul    rdx, [the_plan + plan.key_count], UNTITLED_SIZE
    cmp     rdx, UNTITLED_SIZE
    ja      .numbered
.done:
    ret

.numbered:
    save    titles, cursor, number
    imul    rdi, [the_plan + plan.key_count], UNTITLED_SIZE + NUMBER_DIGITS + JOINT_SIZE
    invoke  memory_take, &[rdi + ENTRY_PADDING]
    mov     titles, rax
    mov     cursor, rax
    xor     number.d, number.d
.next_title:
    inc     number
    invoke  key_append, cursor, &[untitled], UNTITLED_SIZE
    mov     cursor, rax
    invoke  number_write, cursor, number
    mov     word [cursor + rax], JOINT
    lea     cursor, [cursor + rax + JOINT_SIZE]
    cmp     number, [the_plan + plan.key_count]
    jb      .next_title
    mov     rax, titles
    lea     rdx, [cursor - JOINT_SIZE]
    sub     rdx, titles
    restore
    ret
endproc

; result_choose_writer: choose the routine that writes a figure as a number.
;   in:    rdi = figure*
;   out:   rax = the routine
proc result_choose_writer
    lea     rax, [figure_write]
    cmp     qword [rdi + figure.stretches], STRETCH_ALWAYS
    jb      .done
    je      .stretched
    cmp     qword [the_summary + summary.decimals], 1   ; only the preset, which has one subject
    je      .done
.stretched:
    lea     rax, [figure_write_stretched]
.done:
    ret
endproc

; result_list_figures: list the figures that the plan shows, and how each is written.
;   in:    rdi = result*
;   fails: as times_choose
proc result_list_figures
    save    self=rdi, next, shown
    lea     next, [self + result.figures]
    imul    rax, [the_plan + plan.shown_figures], printed_size
    add     rax, next
    mov     [self + result.figures_end], rax
    lea     shown, [the_plan + plan.figures]
.next_figure:
    mov     rax, [shown + figure.more_decimals]
    mov     rcx, [shown + figure.subject]
    cmp     rcx, NO_SUBJECT
    je      .at_least
    lea     rdx, [the_summary + summary.decimals]
    add     rax, [rdx + rcx * 8]
.at_least:
    cmp     rax, [shown + figure.least_decimals]
    cmovl   rax, [shown + figure.least_decimals]
    mov     [next + printed.figure], shown
    mov     [next + printed.decimals], rax
    invoke  result_choose_writer, shown
    mov     [next + printed.write], rax
    invoke  derived_decimals, next
    invoke  times_choose, next
    add     shown, figure_size
    add     next, printed_size
    cmp     next, [self + result.figures_end]
    jb      .next_figure
    restore
    ret
endproc

; result_choose_rows: order the groups as the plan asks, and keep the first.
;   in:    rdi = result*, with its table
;   fails: as result_make
proc result_choose_rows
    save    self=rdi, rows, groups

    lea     rows, [self + result.rows]
    invoke  table_total, [rows + sorted.table]
    mov     groups, rax
    invoke  derived_order, rows
    invoke  having_apply, self
    mov     rcx, [the_plan + plan.top]
    test    rcx, rcx
    cmovnz  rcx, [the_plan + plan.per]
    invoke  order_choose, rows, [the_plan + plan.sort_figure], [the_plan + plan.reverse], rcx
    invoke  sort_table, rows, [the_plan + plan.top]
    cmp     qword [rows + order.per], 0
    je      .has_rows
    invoke  quota_apply, rows
.has_rows:
    test    groups, groups
    pass    self
    restore
    jz      result_show_no_rows
    ret
endproc

; result_show_no_rows: give an empty table one group, of no rows, if the plan shows that.
;   in:    rdi = result*
;   fails: as result_make
proc result_show_no_rows
    save    self=rdi
    cmp     byte [the_plan + plan.shows_no_rows], 0
    je      .done
    cmp     qword [the_plan + plan.top], 0
    je      .done
    mov     rax, [shape_in_use]
    mov     rdi, [rax + shape.size]
    invoke  memory_take, &[rdi + entry_size + ENTRY_PADDING]
    mov     rdi, rax
    mov     rax, [shape_in_use]
    mov     rsi, [rax + shape.blank]
    mov     rcx, [rax + shape.size]
    rep movsb
    mov     rax, [self + result.rows + sorted.entries]  ; their padding has room
    mov     [rax], rdi
    invoke  having_passes, self, rdi
    mov     [self + result.rows + sorted.count], rax
.done:
    restore
    ret
endproc
