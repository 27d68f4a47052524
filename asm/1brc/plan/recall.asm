; Making the plan from the clauses of a partial. A merge reads no rows, so it needs only
; the subjects' types and the figures. Each subject gets a column of its own, for its type.

%include "include/macros.inc"
%include "runtime/number.inc"
%include "runtime/text.inc"
%include "1brc/plan/clauses.inc"
%include "1brc/plan/figures.inc"
%include "1brc/plan/title.inc"

variable recall_keys, 8                 ; how many have had their clause

; recall_field_size: measure a field of a clause.
;   in:    rdi = its start, which is kept
;   out:   rax = the bytes before the tab or LF that ends it
proc recall_field_size
    mov     rax, -1
.next_byte:
    inc     rax
    cmp     byte [rdi + rax], ' '
    jae     .next_byte
    ret
endproc

; recall_option: note how a key column was typed, for --per. Other options need no action.
;   in:    rdi = the fields of its clause, up to an LF
proc recall_option
    cmp     dword [rdi], `key\t`
    jne     .done
    cmp     qword [recall_keys], MAX_KEY_COLUMNS
    je      .done
    add     rdi, 4
    call    recall_field_size
    invoke  title_join, rdi, rax, 0, 0
    element rcx, keys, term, [recall_keys]
    inc     qword [recall_keys]
    mov     [rcx + term.name], rax
    mov     [rcx + term.name_size], rdx
.done:
    ret
endproc

; recall_key_title: give a key column its title, for --per.
;   in:    rdi = its index; rsi = a text that lasts; rdx = its size
proc recall_key_title
    cmp     rdi, MAX_KEY_COLUMNS
    jae     .done
    element rax, keys, term, rdi
    mov     [rax + term.title], rsi
    mov     [rax + term.title_size], rdx
.done:
    ret
endproc

; recall_subject: add a subject, by the name of its type.
;   in:    rdi = the fields of its clause, up to an LF
;   out:   eax = 0, CLAUSE_DAMAGED or CLAUSE_UNKNOWN
proc recall_subject
    save    name=rdi, size, type
    call    recall_field_size
    mov     size, rax
    mov     type, -1
.next_type:
    inc     type
    lea     rdi, [clauses_types]
    lea     rdi, [rdi + type * 8]
    call    text_length
    test    eax, eax
    jz      .unknown
    invoke  text_compare, rdi, rax, name, size
    jnz     .next_type
    pass    type
    restore
    jmp     recall_add_subject

.unknown:
    mov     eax, CLAUSE_UNKNOWN
    restore
    ret
endproc

; recall_add_subject: add a subject. Those of texts come last.
;   in:    rdi = its TYPE
;   out:   eax = 0 or CLAUSE_DAMAGED
proc recall_add_subject
    alias   index, rsi
    mov     eax, CLAUSE_DAMAGED
    mov     index, [the_plan + plan.subject_count]
    cmp     index, MAX_SUBJECTS
    je      .done
    cmp     rdi, TYPE_TEXT
    je      .add
    cmp     index, [the_plan + plan.number_count]
    jne     .done
    inc     qword [the_plan + plan.number_count]
.add:
    inc     qword [the_plan + plan.subject_count]
    element rax, columns, column, index
    mov     [rax + column.type], rdi
    element rax, subjects, term, index
    mov     [rax + term.column], index
    mov     qword [rax + term.needs], 1 << AGGREGATE_COUNT
    xor     eax, eax
.done:
    ret
endproc

; recall_figure: add a figure, whose name is read like one of -a.
;   in:    rdi = the fields of its clause, up to an LF
;   out:   eax = 0, CLAUSE_DAMAGED or CLAUSE_UNKNOWN
proc recall_figure
    save    rest, made
    frame   item_size
    call    recall_field_size
    lea     rest, [rdi + rax]
    mov     [rsp + item.name], rdi
    mov     [rsp + item.name_size], rax
    mov     qword [rsp + item.rank], 0
    invoke  items_look_up, rsp
    test    eax, eax
    mov     eax, CLAUSE_UNKNOWN
    jz      .done

    mov     rax, [the_plan + plan.figure_count]
    cmp     rax, MAX_FIGURES
    je      .damaged
    inc     qword [the_plan + plan.figure_count]
    inc     qword [the_plan + plan.figure_clauses]
    element made, figures, figure, rax
    mov     rax, [rsp + item.rank]
    mov     [made + figure.rank], rax
    mov     rax, [rsp + item.aggregate]
    mov     [made + figure.aggregate], rax
    cmp     byte [rest], TAB
    je      .has_subject
    mov     qword [made + figure.subject], NO_SUBJECT
    is_about_rows rax
    mov     eax, 0                      ; xor would clear the carry
    jc      .done
.damaged:
    mov     eax, CLAUSE_DAMAGED
.done:
    restore
    ret

.has_subject:
    invoke  number_read, &[rest + 1]
    test    rdx, rdx
    jz      .damaged
    cmp     byte [rdx], LF
    jne     .damaged
    invoke  recall_bind, made, &[rax - 1]
    jmp     .done
endproc

; recall_bind: give a figure its subject, and that the states which the figure needs.
;   in:    rdi = figure*; rsi = the subject
;   out:   eax = 0, or CLAUSE_DAMAGED if there is no such subject, or it does not suit
proc recall_bind
    save    self=rdi, subject=rsi
    invoke  aggregate_at, [self + figure.aggregate]
    mov     rcx, [the_plan + plan.subject_count]
    cmp     dword [rax + aggregate.reads_numbers], 0
    cmovne  rcx, [the_plan + plan.number_count]
    mov     edx, [rax + aggregate.needs]
    mov     eax, CLAUSE_DAMAGED
    cmp     subject, rcx
    jae     .done
    mov     [self + figure.subject], subject
    element rax, subjects, term, subject
    or      [rax + term.needs], rdx
    xor     eax, eax
.done:
    restore
    ret
endproc

; recall_finish: end the question. Without figures it is the one that is asked without -a,
; of one column of numbers. Only that has no limit on its keys, which it does not order by value.
;   in:    rdi = the number of key columns
;   out:   eax = 0 or CLAUSE_DAMAGED
proc recall_finish
    mov     [the_plan + plan.key_count], rdi
    cmp     qword [the_plan + plan.figure_count], 0
    je      .default_figures
    cmp     rdi, MAX_KEY_COLUMNS
    jbe     .sound
.damaged:
    mov     eax, CLAUSE_DAMAGED
    ret

.default_figures:
    cmp     qword [the_plan + plan.subject_count], 1
    ja      .damaged
    je      .has_subject
    invoke  recall_add_subject, TYPE_NUMBER
.has_subject:
    cmp     qword [the_plan + plan.columns + column.type], TYPE_NUMBER
    jne     .damaged
    invoke  figures_choose, 0
    for_each recall_bind_default, figures, figure, figure_count, 0
.sound:
    xor     eax, eax
    ret
endproc

; recall_bind_default: do recall_bind for a figure, unless it counts the rows.
proc recall_bind_default
    cmp     qword [rdi + figure.aggregate], AGGREGATE_COUNT
    jne     recall_bind
    ret
endproc

; recall_title: give a figure its title. One like ms_p99 also gives its subject's, for messages.
; A subject without such a figure goes by the title of its first.
;   in:    rdi = the figure's index; rsi = a text that lasts; rdx = its size
proc recall_title
    save    text=rsi, size=rdx, subject, stem
    frame   item_size
    element rax, figures, figure, rdi
    mov     [rax + figure.title], text
    mov     [rax + figure.title_size], size
    mov     rdi, [rax + figure.subject]
    cmp     rdi, NO_SUBJECT
    je      .done
    element subject, subjects, term, rdi
    mov     stem, size
.shorten:
    dec     stem
    js      .typed
    cmp     byte [text + stem], '_'
    jne     .shorten
    lea     rax, [text + stem + 1]
    mov     [rsp + item.name], rax
    lea     rax, [size - 1]
    sub     rax, stem
    mov     [rsp + item.name_size], rax
    invoke  items_look_up, rsp
    test    eax, eax
    jnz     .take
.typed:
    cmp     qword [subject + term.title], 0
    jne     .done
    mov     stem, size
.take:
    mov     [subject + term.title], text
    mov     [subject + term.title_size], stem
.done:
    restore
    ret
endproc
