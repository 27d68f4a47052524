; The figures of the result: one for each item of -a, or one for each value
; column where the item names no column. A figure that is asked for twice, under one title,
; appears once.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/text.inc"
%include "1brc/plan/figures.inc"
%include "1brc/plan/interpret.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/title.inc"

DEFAULT_VALUE_COLUMN equ 2

constant figures_count_alone
    db      "count", 0
    times PLAN_PADDING db 0

; figures_choose: fill plan.figures in, but for their subjects and titles.
;   in:    rdi = the first file's heading*, or 0 if there is none
;   fails: with a usage error
proc figures_choose
    ; Where the file has no default value column, -k alone counts the rows.
    test    rdi, rdi
    jz      .find_values
    call    question_has_keys_alone
    test    al, [rdi + heading.lacks_value]
    jz      .find_values
    invoke  items_take_list, &[figures_count_alone]
.find_values:
    cmp     qword [question_value_count], 0
    jne     .have_values
    inc     qword [question_value_count]
    mov     qword [question_values + value_argument.term + term.number], DEFAULT_VALUE_COLUMN
.have_values:
    cmp     qword [items_count], 0
    jne     .have_items
    lea_string rdi, "count,min,mean,max,sum"
    cmp     qword [question_value_count], 1
    jne     .default_items
    call    preset_choose
.default_items:
    call    items_take_list
.have_items:
    pass    &[figures_expand], &[items_typed], item_size, [items_count]
    jmp     plan_each
endproc

; figures_expand: add the figures of an item.
;   in: rdi = item*
proc figures_expand
    mov     rsi, rdi
    lea     rdi, [rsi + item.term]
    cmp     qword [rdi + term.name], 0
    jne     figures_add
    xor     edi, edi
    is_about_rows [rsi + item.aggregate]
    jc      figures_add
    pass    &[figures_add], &[question_values], value_argument_size, [question_value_count], rsi
    jmp     plan_each
endproc

; figures_add: add a figure, unless it is there.
;   in:    rdi = term*, or 0 for the rows; rsi = item*
;   fails: with a usage error
proc figures_add
    save    about=rdi, asked=rsi, current, left

    lea     current, [the_plan + plan.figures - figure_size]
    mov     left, [the_plan + plan.figure_count]
.next_figure:
    add     current, figure_size
    mov     rax, [asked + item.aggregate]
    mov     rdx, [asked + item.rank]
    dec     left
    js      .append
    cmp     rax, [current + figure.aggregate]
    jne     .next_figure
    cmp     rdx, [current + figure.rank]
    jne     .next_figure
    mov     rax, [current + figure.item]
    invoke  text_compare, [rax + item.title], [rax + item.title_size], [asked + item.title], \
            [asked + item.title_size]
    jne     .next_figure
    mov     rdi, [current + figure.term]
    cmp     rdi, about
    je      .done
    test    rdi, rdi
    jz      .next_figure
    mov     rsi, about
    test    rsi, rsi
    jz      .next_figure
    call    term_equals
    test    eax, eax
    jz      .next_figure
    jmp     .done

.append:
    cmp     qword [the_plan + plan.figure_count], MAX_FIGURES
    je      .too_many
    inc     qword [the_plan + plan.figure_count]
    mov     [current + figure.aggregate], rax
    mov     [current + figure.rank], rdx
    mov     qword [current + figure.subject], NO_SUBJECT
    mov     [current + figure.item], asked
    mov     [current + figure.term], about
.done:
    restore
    ret

.too_many:
    invoke  error_usage, "a question has at most %u figures", MAX_FIGURES
endproc

; figures_entitle: give a figure its title, such as ms_p99. One of the rows has the aggregate's
; name alone. A typed title stands alone too, unless its item has several value columns.
;   in:    rdi = figure*; all earlier ones have theirs
;   fails: with a usage error
proc figures_entitle
    save    current=rdi, asked

    mov     asked, [current + figure.item]
    xor     esi, esi
    cmp     qword [asked + item.title_size], 0
    je      .add_column
    cmp     qword [asked + item.term + term.name], 0
    jne     .add_name
    cmp     qword [question_value_count], 1
    je      .add_name
.add_column:
    cmp     qword [current + figure.subject], NO_SUBJECT
    je      .add_name
    element rax, subjects, term, [current + figure.subject]
    invoke  title_join, [rax + term.title], [rax + term.title_size], "_", 1
    pass    rax, rdx
.add_name:
    mov     rdx, [asked + item.title]
    mov     rcx, [asked + item.title_size]
    test    rcx, rcx
    cmovz   rdx, [asked + item.name]
    cmovz   rcx, [asked + item.name_size]
    call    title_join
    mov     [current + figure.title], rax
    mov     [current + figure.title_size], rdx
    invoke  figures_check_title, current, asked
    restore
    ret
endproc

; figures_check_title: refuse a figure's title if an earlier one has it, and either was typed.
; Neither --sort nor a reader of the result could tell them apart.
;   in:    rdi = figure*; rsi = its item*
;   fails: with a usage error
proc figures_check_title
    save    self=rdi, asked=rsi, earlier
    lea     earlier, [the_plan + plan.figures - figure_size]
.next_earlier:
    add     earlier, figure_size
    cmp     earlier, self
    je      .done
    mov     rax, [earlier + figure.item]
    mov     rax, [rax + item.title_size]
    or      rax, [asked + item.title_size]
    jz      .next_earlier
    invoke  name_matches_latin1, [earlier + figure.title], [earlier + figure.title_size], \
            [self + figure.title], [self + figure.title_size]
    test    eax, eax
    jz      .next_earlier
    invoke  error_usage, "-a: two figures have the title '%Q'", [self + figure.title], \
            [self + figure.title_size]
.done:
    restore
    ret
endproc
