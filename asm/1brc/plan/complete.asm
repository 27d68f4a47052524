; Completing the plan, once the first file's header has named the columns, or
; the first partial has brought its question.

%include "include/macros.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/plan/figures.inc"
%include "1brc/plan/options.inc"
%include "1brc/plan/title.inc"

EXTRA_DECIMALS equ 4                    ; of a rounded figure, beyond those of the values

variable plan_is_complete, 1, 1

; plan_complete: fix whatever is still open. A second call does nothing.
;   fails: with a usage error
proc plan_complete
    cmp     byte [plan_is_complete], 0
    jne     .done
    mov     byte [plan_is_complete], 1
    cmp     byte [the_plan + plan.merge], 0
    jne     complete_merge
    invoke  slots_choose, 0
    call    complete_columns
    call    figures_entitle
    call    complete_answer
    jmp     complete_shapes
.done:
    ret
endproc

; complete_merge: complete a plan whose slots and shapes came from a partial. So
; did its figures, unless they are the classic ones.
;   fails: with a usage error
proc complete_merge
    alias   current, r8
    alias   left,    r9

    lea     current, [the_plan + plan.figures - figure_size]
    mov     left, [the_plan + plan.figure_count]
    test    left, left
    jnz     .next_figure
    call    figures_choose
    lea     current, [the_plan + plan.figures]
    mov     left, [the_plan + plan.figure_count]
.next_classic:
    cmp     qword [current + figure.aggregate], AGGREGATE_COUNT
    je      .advance
    mov     qword [current + figure.slot], 0
.advance:
    add     current, figure_size
    dec     left
    jnz     .next_classic
    jmp     complete_answer

    ; A column's title is that of its figures, up to the last underscore.
.next_figure:
    add     current, figure_size
    dec     left
    js      complete_answer
    imul    rax, [current + figure.slot], column_size
    test    rax, rax
    js      .next_figure
    mov     rsi, [current + figure.title]
    mov     rdx, [current + figure.title_size]
.shorten:
    dec     rdx
    js      .next_figure
    cmp     byte [rsi + rdx], '_'
    jne     .shorten
    lea     rcx, [the_plan + plan.columns]
    mov     [rcx + rax + column.title], rsi
    mov     [rcx + rax + column.title_size], rdx
    jmp     .next_figure
endproc

; complete_columns: give a title to each column that no file gave one, and set plan.is_simple.
proc complete_columns
    save    current, left

    mov     rax, [the_plan + plan.is_classic]
    cmp     qword [the_plan + plan.test_count], 0
    sete    cl
    and     al, cl
    mov     [the_plan + plan.is_simple], rax
    lea     current, [the_plan + plan.columns - column_size]
    mov     left, [the_plan + plan.slot_count]
.next_column:
    add     current, column_size
    dec     left
    js      .done
    mov     rcx, [current + column.number]
    mov     rdx, [current + column.base_size]
    test    rcx, rcx
    js      .not_simple
    cmp     rdx, [current + column.name_size]
    je      .entitle
.not_simple:
    mov     qword [the_plan + plan.is_simple], 0
.entitle:
    cmp     qword [current + column.title], 0
    jne     .next_column
    xor     eax, eax
    test    rcx, rcx
    cmovnz  edx, eax
    invoke  title_column, current, [current + column.name], rdx, rcx
    jmp     .next_column
.done:
    restore
    ret
endproc

; complete_shapes: lay out the states that the slots need.
proc complete_shapes
    save    slot

    call    shape_start
    xor     slot.d, slot.d
.next_slot:
    cmp     slot, [the_plan + plan.slot_count]
    je      .done
    imul    eax, slot.d, column_size
    lea     rcx, [the_plan + plan.columns]
    mov     rsi, [rcx + rax + column.needs]
    invoke  shape_add_slot, slot.d, rsi
    inc     slot
    jmp     .next_slot
.done:
    restore
    ret
endproc

; complete_decimals: set the decimals of each figure, by its kind.
proc complete_decimals
    save    current, left

    lea     current, [the_plan + plan.figures]
    mov     left, [the_plan + plan.figure_count]
.next_figure:
    invoke  aggregate_at, [current + figure.aggregate]
    cmp     dword [rax + aggregate.kind], FIGURE_EXACT
    je      .advance
    mov     qword [current + figure.more_decimals], -WIDE_DECIMALS  ; whatever the values have
    cmp     dword [rax + aggregate.kind], FIGURE_COUNTED
    je      .advance
    mov     rax, [the_plan + plan.precision]
    test    rax, rax
    jns     .fixed
    xor     eax, eax
    mov     qword [current + figure.more_decimals], EXTRA_DECIMALS
.fixed:
    mov     [current + figure.least_decimals], rax
.advance:
    add     current, figure_size
    dec     left
    jnz     .next_figure
    restore
    ret
endproc

; complete_answer: settle how the result is ordered and printed.
;   fails: with a usage error
proc complete_answer
    call    complete_decimals
    mov     rax, [the_plan + plan.figure_count]
    mov     [the_plan + plan.shown_figures], rax
    cmp     byte [the_plan + plan.chose_output], 0
    jne     .has_output
    mov     qword [the_plan + plan.output], OUTPUT_TABLE
.has_output:
    cmp     qword [the_plan + plan.output], OUTPUT_PARTIAL
    setne   al
    mov     [the_plan + plan.orders_numbers], al
    ; As in SQL, a question without keys has its one row even if no row counted.
    cmp     qword [the_plan + plan.key_count], 0
    sete    cl
    and     al, cl
    mov     [the_plan + plan.shows_no_rows], al
    cmp     qword [the_plan + plan.is_classic], 0
    je      .rank
    call    preset_apply

.rank:
    mov     rdi, [plan_sort_title]
    test    rdi, rdi
    jnz     .by_title
    lea     rax, [the_plan + plan.figures]
    cmp     qword [the_plan + plan.top], -1
    jne     .ranked
    ret

.by_title:
    call    title_find
.ranked:
    mov     [the_plan + plan.sort_figure], rax
    ret
endproc
