; The pass over all groups that comes before the sort: it finds the key columns of numbers,
; prepares the figures that need that, makes NA a text in a column of codes, and adds up each
; column's missing values for standard error.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/text.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/plan/plan.inc"
%include "1brc/table/table.inc"
%include "1brc/table/tasks.inc"
%include "1brc/row/facts.inc"
%include "1brc/sort/key_column.inc"
%include "1brc/sort/sort.inc"

; A column whose missing values are counted.
struc tally
    .column:  resq 1    ; term*
    .state:   resq 1    ; the distance from an entry to its count
    .codes:   resq 1    ; its part of shape.offsets, if NA is a text in it; else 0
    .missing: resq 1    ; in one partition
    .total:   resq 1    ; in all
endstruc

; Each partition has a survey of its own, whose tallies are then added to the table's.
struc survey
    .rows:     resq 1   ; sorted*
    .prepares: resq 1   ; 1 if the groups need figure_prepare
    .size:     resq 1   ; the bytes of the tallies in use
    .tallies:  resb MAX_SUBJECTS * tally_size
endstruc

; survey_groups: make the pass, and say how many missing values each column had.
;   in:    rdi = sorted*, with its table
;   fails: with a message and exit status 1, without memory
proc survey_groups
    save    offset
    frame   survey_size

    mov     [rsp + survey.rows], rdi
    cmp     byte [the_plan + plan.orders_numbers], 0
    je      .list_columns
    call    key_assume_numeric
.list_columns:
    invoke  survey_list_columns, rsp
    mov     rax, [figure_needs_preparing]
    mov     [rsp + survey.prepares], rax
    mov     rdx, [rsp + survey.rows]
    or      rax, [rsp + survey.size]
    or      rax, [rdx + order.numeric]
    jz      .done
    invoke  tasks_each_partition, &[survey_partition], rsp, [rdx + sorted.table]

    xor     offset.d, offset.d
    jmp     .check_end
.next_column:
    invoke  survey_report, &[rsp + survey.tallies + offset], &[rsp + survey.tallies]
    add     offset, tally_size
.check_end:
    cmp     offset, [rsp + survey.size]
    jb      .next_column
.done:
    restore
    ret
endproc

; survey_list_columns: give a tally to each column that counts its missing values.
;   in:    rdi = survey*
proc survey_list_columns
    save    self=rdi, subject, next, states
    lea     next, [self + survey.tallies]
    xor     subject.d, subject.d
    jmp     .check_end
.next_subject:
    imul    states, subject, SUBJECT_STATES * 4
    add     states, [shape_in_use]
    add     states, shape.offsets
    movsxd  rax, dword [states + AGGREGATE_COUNT * 4]
    test    rax, rax
    jz      .listed
    mov     [next + tally.state], rax
    element rax, subjects, term, subject
    mov     [next + tally.column], rax
    xor     eax, eax
    mov     [next + tally.missing], rax
    mov     [next + tally.total], rax
    cmp     [states + AGGREGATE_NA * 4], eax
    je      .has_codes
    cmp     qword [the_plan + plan.output], OUTPUT_PARTIAL
    je      .has_codes
    invoke  facts_least, subject, FACT_CODES
    test    rax, rax
    cmovnz  rax, states
.has_codes:
    mov     [next + tally.codes], rax
    add     next, tally_size
.listed:
    inc     subject
.check_end:
    cmp     subject, [the_plan + plan.subject_count]
    jb      .next_subject
    sub     next, self
    sub     next, survey.tallies
    mov     [self + survey.size], next
    restore
    ret
endproc

; survey_partition: survey the groups of a partition.
;   in:    rdi = survey*; rsi = the partition
proc survey_partition
    save    whole=rdi, number=rsi
    frame   survey_size

    invoke  key_check_partition, [whole + survey.rows], number
    mov     rax, [whole + survey.prepares]
    or      rax, [whole + survey.size]
    jz      .done
    mov     rdi, rsp
    mov     rsi, whole
    mov     rcx, [whole + survey.size]
    add     rcx, survey.tallies
    rep movsb
    mov     rax, [whole + survey.rows]
    invoke  table_visit, [rax + sorted.table], number, &[survey_entry], rsp

    mov     rcx, [rsp + survey.size]
    jmp     .count_down
.next_tally:
    mov     rax, [rsp + survey.tallies + rcx + tally.missing]
    lock add [whole + survey.tallies + rcx + tally.total], rax
.count_down:
    sub     rcx, tally_size
    jae     .next_tally
.done:
    restore
    ret
endproc

; survey_entry: count a group's missing values, and prepare its figures.
;   in:    rdi = the partition's survey*; rsi = entry*
proc survey_entry
    alias   row,    rdi
    alias   self,   rsi
    alias   offset, r8
    xchg    row, self
    mov     offset, [self + survey.size]
    jmp     .count_down
.next_tally:
    mov     rcx, [self + survey.tallies + offset + tally.codes]
    jrcxz   .count_missing
    call    na_admit
.count_missing:
    mov     rax, [self + survey.tallies + offset + tally.state]
    mov     rax, [row + rax]
    add     [self + survey.tallies + offset + tally.missing], rax
.count_down:
    sub     offset, tally_size
    jae     .next_tally
    cmp     byte [self + survey.prepares], 0
    jne     figure_prepare
    ret
endproc

; survey_report: say how many missing values a column had, if any. A column that
; is in two subjects, as a number and as a text, gets one line.
;   in:    rdi = tally*; rsi = the first tally*
proc survey_report
    save    self=rdi, earlier

    lea     earlier, [rsi - tally_size]
    cmp     qword [self + tally.total], 0
    je      .done
.next_earlier:
    add     earlier, tally_size
    mov     rax, [earlier + tally.total]
    cmp     rax, [self + tally.total]
    jne     .next_earlier
    mov     rax, [earlier + tally.column]
    mov     rdi, [rax + term.title]
    mov     rsi, [rax + term.title_size]
    mov     rax, [self + tally.column]
    invoke  text_compare, rdi, rsi, [rax + term.title], [rax + term.title_size]
    jne     .next_earlier
    cmp     earlier, self
    jne     .done

    mov     rax, [self + tally.column]
    mov     rsi, [rax + term.title]
    mov     rdx, [rax + term.title_size]
    mov     rcx, [self + tally.total]
    lea_string r8, "s"
    cmp     rcx, 2
    adc     r8, 0                       ; an empty ending for one
    invoke  error_print, "%Q: %u missing value%s left out"
.done:
    restore
    ret
endproc
