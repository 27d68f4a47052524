; The preset: one value column without -a is the challenge's question. It is an ordinary
; plan, with these settings:
;
;   figures    min, mean, max, count and sum, under those titles
;   decimals   the mean has those of the values, and at least one; tenths are never stretched
;   missing    a missing value is a bad row
;   order      keys are ordered by their bytes
;   output     {name=min/mean/max, ...}, in which every figure has a decimal
;   partials   have no clause for a figure, and none at all for plain columns and no test

%include "include/macros.inc"
%include "1brc/plan/figures.inc"

BRACED_FIGURES equ 3

%define PLAIN_TITLE "value"
%strlen PLAIN_TITLE_SIZE PLAIN_TITLE

variable preset_is_chosen, 1, 1

section .rodata
preset_items:
    db      "min,mean,max,count,sum", 0
    times PLAN_PADDING db 0

; preset_choose: make the question the preset.
;   out:   rdi = its value of -a
proc preset_choose
    mov     byte [preset_is_chosen], 1
    lea     rdi, [preset_items]
    ret
endproc

; preset_apply: make those settings, if the preset is chosen.
;   in: nothing; the plan has its figures, with their usual settings
proc preset_apply
    cmp     byte [preset_is_chosen], 0
    je      .done
    and     qword [the_plan + plan.subjects + term.needs], ~(1 << AGGREGATE_COUNT)
    mov     al, [the_plan + plan.skip_missing]
    mov     [the_plan + plan.reports_missing], al
    mov     byte [the_plan + plan.orders_numbers], 0
    mov     byte [the_plan + plan.shows_no_rows], 0
    cmp     byte [the_plan + plan.chose_output], 0
    jne     .has_output
    mov     qword [the_plan + plan.output], OUTPUT_1BRC
.has_output:
    for_each preset_adjust, figures, figure, figure_count
.done:
    ret
endproc

; preset_adjust: give a figure the preset's title and decimals.
;   in:    rdi = figure*
proc preset_adjust
    alias   current, rdi

    mov     rax, [current + figure.item]
    mov     rdx, [rax + item.name]
    mov     [current + figure.title], rdx
    mov     rdx, [rax + item.name_size]
    mov     [current + figure.title_size], rdx
    cmp     qword [current + figure.more_decimals], 0
    jle     .has_decimals
    mov     qword [current + figure.more_decimals], 0
    mov     qword [current + figure.least_decimals], 1
    mov     qword [current + figure.stretches], STRETCH_BUT_TENTHS
.has_decimals:
    cmp     qword [the_plan + plan.output], OUTPUT_1BRC
    jne     .done
    mov     qword [the_plan + plan.shown_figures], BRACED_FIGURES
    cmp     qword [current + figure.least_decimals], 1
    adc     qword [current + figure.least_decimals], 0
.done:
    ret
endproc

; preset_abridge: shorten the clauses, if the preset is chosen. Where it takes whole columns,
; counted from the start, of all rows, it has none: such partials merge whatever their
; columns were called.
;   in:    rdi = the size of plan.clauses before the figures
proc preset_abridge
    cmp     byte [preset_is_chosen], 0
    je      .done
    mov     [the_plan + plan.clauses_size], rdi
    mov     qword [the_plan + plan.figure_clauses], 0
    mov     rax, [the_plan + plan.test_count]
    or      rax, [the_plan + plan.extraction_count]
    or      rax, [the_plan + plan.zone_name]
    jnz     .done
    mov     rcx, [the_plan + plan.pick_count]
    lea     rax, [rcx + 1]              ; the picks, and the value as a number
    cmp     rax, [the_plan + plan.column_count]
    jne     .done
.next_pick:
    dec     rcx
    element rax, picks, term, rcx
    cmp     qword [rax + term.number], 0
    jl      .done
    test    rcx, rcx
    jnz     .next_pick

    ; The first pick is the value's, and its facts go by its title.
    mov     [the_plan + plan.clauses_size], rcx
    lea_string rcx, PLAIN_TITLE
    mov     [rax + term.title], rcx
    mov     qword [rax + term.title_size], PLAIN_TITLE_SIZE
.done:
    ret
endproc
