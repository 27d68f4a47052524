; Keeping the facts of the columns.

%include "include/macros.inc"
%include "runtime/number.inc"
%include "runtime/text.inc"
%include "1brc/plan/title.inc"
%include "1brc/row/facts.inc"

MOST_COLUMNS equ MAX_PICKS + MAX_SUBJECTS + MAX_TESTS

variable facts_first, 8
variable facts_count, 8
variable facts_columns, MOST_COLUMNS * facts_size

%macro name_fact 2
    string  fact_%1_name, %2
%endmacro
%macro list_fact 2
    offsets fact_%1_name
%endmacro
each_fact name_fact
constant facts_names, 4
    each_fact list_fact

; facts_name: give the name of a fact.
;   in:    rdi = a FACT
;   out:   rax = a string
;   keeps: all but rax and r11
proc facts_name
    offset_at rax, facts_names, rdi
    ret
endproc

; facts_of_pick: find the facts of a pick of the plan.
;   in:    rdi = the pick
;   out:   rax = facts*
proc facts_of_pick
    element rax, picks, term, rdi
    pass    [rax + term.title], [rax + term.title_size]
    jmp     facts_find
endproc

; facts_of_subject: find the facts of a subject of the plan.
;   in:    rdi = the subject
;   out:   as facts_find
proc facts_of_subject
    frame   1 + NUMBER_DIGITS
    mov     byte [rsp], '#'
    lea     rsi, [rdi + 1]
    invoke  number_write, &[rsp + 1], rsi
    invoke  facts_find, rsp, &[rax + 1]
    restore
    ret
endproc

; facts_least: give the least of a subject's fact.
;   in:    rdi = the subject; rsi = a FACT
;   out:   rax = that, or 0 if the fact is not known
proc facts_least
    save    fact=rsi
    call    facts_of_subject
    test    rax, rax
    jz      .done
    mov     rax, [rax + facts.least + fact * 8]
.done:
    restore
    ret
endproc

; facts_find: find the facts of a column, or begin them.
;   in:    rdi = its title; rsi = the size of that
;   out:   rax = facts*; 0 if there are more columns than any question has
;   fails: with a message, without memory
proc facts_find
    save    title=rdi, size=rsi, link, found
    lea     found, [facts_first - facts.next]
.next_column:
    mov     link, found
    mov     found, [link + facts.next]
    test    found, found
    jz      .insert
    invoke  text_compare, [found + facts.title], [found + facts.title_size], title, size
    jl      .next_column
    je      .done
.insert:
    xor     found.d, found.d
    mov     rax, [facts_count]
    cmp     rax, MOST_COLUMNS
    je      .done
    inc     qword [facts_count]
    imul    rax, facts_size
    lea     found, [facts_columns]
    add     found, rax
    mov     rax, [link + facts.next]
    mov     [found + facts.next], rax
    mov     [link + facts.next], found
    invoke  title_join, title, size, rdx, 0
    mov     [found + facts.title], rax
    mov     [found + facts.title_size], rdx
.done:
    mov     rax, found
    restore
    ret
endproc

; facts_add: note a fact, or widen its range.
;   in:    rdi = facts*, which is kept; rsi = a FACT; rdx, rcx = the least and the most
proc facts_add
    bts     [rdi + facts.known], rsi
    jnc     .store
    cmp     rdx, [rdi + facts.least + rsi * 8]
    cmova   rdx, [rdi + facts.least + rsi * 8]
    cmp     rcx, [rdi + facts.most + rsi * 8]
    cmovb   rcx, [rdi + facts.most + rsi * 8]
.store:
    mov     [rdi + facts.least + rsi * 8], rdx
    mov     [rdi + facts.most + rsi * 8], rcx
    ret
endproc
