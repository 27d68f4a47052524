; The preset: one value column without -a is the challenge's question. It is an ordinary
; plan, with these settings:
;
;   figures    min, mean, max, count and sum, under those titles
;   decimals   the mean has those of the values, and at least one
;   missing    a missing value is a bad row
;   order      keys are ordered by their bytes
;   output     {name=min/mean/max, ...}, in which every figure has a decimal

%include "include/macros.inc"
%include "1brc/plan/figures.inc"

BRACED_FIGURES equ 3

constant preset_items
    db      "min,mean,max,count,sum", 0
    times PLAN_PADDING db 0

; preset_apply: make those settings.
;   in: nothing; the plan has the figures of preset_items, with their usual settings
proc preset_apply
    alias   current, rdi                ; figure*
    alias   source,  rsi                ; origin*
    alias   index,   rcx

    and     qword [the_plan + plan.subjects + term.needs], ~(1 << AGGREGATE_COUNT)
    mov     al, [the_plan + plan.skip_missing]
    mov     [the_plan + plan.reports_missing], al
    mov     byte [the_plan + plan.orders_numbers], 0
    mov     byte [the_plan + plan.shows_no_rows], 0
    cmp     byte [the_plan + plan.chose_output], 0
    jne     .has_output
    mov     qword [the_plan + plan.output], OUTPUT_1BRC
.has_output:
    lea     current, [the_plan + plan.figures]
    lea     source, [figures_origins]
    mov     index, [the_plan + plan.figure_count]
.next_figure:
    mov     rax, [source + origin.item]
    mov     rdx, [rax + item.name]
    mov     [current + figure.title], rdx
    mov     rdx, [rax + item.name_size]
    mov     [current + figure.title_size], rdx
    cmp     qword [current + figure.more_decimals], 0
    jle     .has_decimals
    mov     qword [current + figure.more_decimals], 0
    mov     qword [current + figure.least_decimals], 1
.has_decimals:
    cmp     qword [the_plan + plan.output], OUTPUT_1BRC
    jne     .advance
    mov     qword [the_plan + plan.shown_figures], BRACED_FIGURES
    cmp     qword [current + figure.least_decimals], 1
    adc     qword [current + figure.least_decimals], 0
.advance:
    add     current, figure_size
    add     source, origin_size
    dec     index
    jnz     .next_figure
    ret
endproc
