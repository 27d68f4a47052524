; The pass over all groups that comes before the sort: it prepares the figures
; that need that, and adds up each column's missing values for standard error.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/text.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/plan/plan.inc"
%include "1brc/table/table.inc"
%include "1brc/table/tasks.inc"

; A column whose missing values are counted.
struc tally
    .column:  resq 1    ; term*
    .state:   resq 1    ; the distance from an entry to its count
    .missing: resq 1
endstruc

; Each partition has a survey of its own, whose tallies are then added to the table's.
struc survey
    .table:    resq 1
    .prepares: resq 1   ; 1 if the groups need figure_prepare
    .size:     resq 1   ; the bytes of the tallies in use
    .tallies:  resb MAX_SUBJECTS * tally_size
endstruc

; survey_groups: make the pass, and say how many missing values each column had.
;   in:    rdi = table*
;   fails: with a message and exit status 1, without memory
proc survey_groups
    save    offset
    frame   survey_size

    mov     [rsp + survey.table], rdi
    invoke  survey_list_columns, rsp
    call    figure_needs_preparing
    mov     [rsp + survey.prepares], rax
    or      eax, [rsp + survey.size]
    jz      .done
    invoke  tasks_each_partition, &[survey_partition], rsp, [rsp + survey.table]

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
    alias   subject,    rcx
    alias   current, rsi                ; term*
    alias   size,    rdx

    lea     current, [the_plan + plan.subjects]
    xor     size.d, size.d
    xor     subject.d, subject.d
    jmp     .check_end
.next_subject:
    imul    rax, subject, SUBJECT_STATES * 4
    add     rax, [shape_in_use]
    movsxd  rax, dword [rax + shape.offsets + AGGREGATE_COUNT * 4]
    test    rax, rax
    jz      .listed
    mov     [rdi + survey.tallies + size + tally.column], current
    mov     [rdi + survey.tallies + size + tally.state], rax
    mov     qword [rdi + survey.tallies + size + tally.missing], 0
    add     size, tally_size
.listed:
    add     current, term_size
    inc     subject
.check_end:
    cmp     subject, [the_plan + plan.subject_count]
    jb      .next_subject
    mov     [rdi + survey.size], size
    ret
endproc

; survey_partition: survey the groups of a partition.
;   in:    rdi = survey*; rsi = the partition
proc survey_partition
    save    whole=rdi, number=rsi
    frame   survey_size

    mov     rax, [whole + survey.prepares]
    mov     [rsp + survey.prepares], rax
    invoke  survey_list_columns, rsp
    invoke  table_walk, [whole + survey.table], number, &[survey_entry], rsp

    mov     rcx, [rsp + survey.size]
    jmp     .count_down
.next_tally:
    mov     rax, [rsp + survey.tallies + rcx + tally.missing]
    lock add [whole + survey.tallies + rcx + tally.missing], rax
.count_down:
    sub     rcx, tally_size
    jae     .next_tally
    restore
    ret
endproc

; survey_entry: count a group's missing values, and prepare its figures.
;   in:    rdi = the partition's survey*; rsi = entry*
proc survey_entry
    mov     rcx, [rdi + survey.size]
    jmp     .count_down
.next_tally:
    mov     rax, [rdi + survey.tallies + rcx + tally.state]
    mov     rax, [rsi + rax]
    add     [rdi + survey.tallies + rcx + tally.missing], rax
.count_down:
    sub     rcx, tally_size
    jae     .next_tally
    cmp     byte [rdi + survey.prepares], 0
    mov     rdi, rsi
    jne     figure_prepare
    ret
endproc

; survey_report: say how many missing values a column had, if any. A column that
; is in two subjects, as a number and as a text, gets one line.
;   in:    rdi = tally*; rsi = the first tally*
proc survey_report
    save    self=rdi, earlier

    lea     earlier, [rsi - tally_size]
    cmp     qword [self + tally.missing], 0
    je      .done
.next_earlier:
    add     earlier, tally_size
    mov     rax, [earlier + tally.missing]
    cmp     rax, [self + tally.missing]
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
    mov     rcx, [self + tally.missing]
    lea_string r8, "s"
    cmp     rcx, 2
    adc     r8, 0                       ; an empty ending for one
    invoke  error_print, "%Q: %u missing value%s left out"
.done:
    restore
    ret
endproc
