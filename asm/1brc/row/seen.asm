; Turning what the workers have seen into facts.

%include "include/macros.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/plan/plan.inc"
%include "1brc/row/facts.inc"
%include "1brc/row/seen.inc"

variable seen_columns, MAX_COLUMNS, CACHE_LINE

; A bit, and the fact that it makes. A step stops looking at a bit that settles a matter, so
; that bit's range holds those of the others: the facts do not depend on who saw what first.
struc meaning
    .bit:   resb 1      ; 0 ends a list
    .fact:  resb 1
    .least: resb 1
    .most:  resb 1
endstruc

section .rodata
of_columns:
    db      SEEN_WHOLE, FACT_PLACES, 0, 0
    db      SEEN_THREE, FACT_PLACES, 3, 3
    db      SEEN_FRACTION, FACT_PLACES, 0, WIDE_DECIMALS
    db      0
of_numbers:
    db      SEEN_TINY, FACT_TINY, 1, 1
    db      0
of_texts:
    db      SEEN_CODE, FACT_CODES, 1, 1
    db      SEEN_WORD, FACT_CODES, 0, 1
    db      0

; seen_make_facts: note the facts of each column's pick, and of each subject.
proc seen_make_facts
    save    index
    mov     index, [the_plan + plan.column_count]
    jmp     .count_columns
.next_column:
    element rax, columns, column, index
    invoke  seen_note, index, &[of_columns], &[facts_of_pick], [rax + column.pick]
.count_columns:
    dec     index
    jns     .next_column

    mov     index, [the_plan + plan.subject_count]
    jmp     .count_subjects
.next_subject:
    element rax, subjects, term, index
    mov     rdi, [rax + term.column]
    lea     rsi, [of_numbers]
    lea     rcx, [of_texts]
    cmp     index, [the_plan + plan.number_count]
    cmovae  rdi, [rax + term.pick]
    cmovae  rsi, rcx
    invoke  seen_note, rdi, rsi, &[facts_of_subject], index
.count_subjects:
    dec     index
    jns     .next_subject
    restore
    ret
endproc

; seen_note: note the facts that a column's bits make.
;   in:    rdi = the column; rsi = a list of meanings; rdx = the routine that finds the facts*;
;          rcx = its argument
proc seen_note
    save    number=rdi, current=rsi, finder=rdx, argument=rcx
.next_meaning:
    mov     al, [current + meaning.bit]
    has_seen number, al
    jz      .advance
    invoke  finder, argument
    invoke  facts_add, rax, byte [current + meaning.fact], byte [current + meaning.least], \
            byte [current + meaning.most]
.advance:
    add     current, meaning_size
    cmp     byte [current + meaning.bit], 0
    jne     .next_meaning
    restore
    ret
endproc
