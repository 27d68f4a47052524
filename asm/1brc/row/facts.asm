; Keeping the facts of the columns, and refusing those that contradict each other.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/text.inc"
%include "1brc/plan/title.inc"
%include "1brc/row/facts.inc"

MIXED_MARKS equ 1 << FACT_COMMA | 1 << FACT_GROUPED

variable facts_first, 8
variable facts_count, 8
variable facts_columns, MAX_PICKS * facts_size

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
    cmp     rax, MAX_PICKS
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

; facts_check: refuse a column whose facts contradict those of earlier files or partials.
;   in:    rdi = the path of the one that was read last
;   fails: with a message
proc facts_check
    alias   column, r8
    lea     column, [facts_first - facts.next]
.next_column:
    mov     column, [column + facts.next]
    test    column, column
    jz      .done
    mov     eax, [column + facts.known]
    not     eax
    test    eax, MIXED_MARKS
    jnz     .next_column
    mov     rsi, rdi
    lea_string rdi, "%q: with the earlier input, column '%Q' has values like 19,47 and like 2.155 ", \
                    "(if points mark thousands, read the rows with --decimal-comma --thousands)"
    pass    rdi, rsi, [column + facts.title], [column + facts.title_size]
    jmp     error_fatal
.done:
    ret
endproc
