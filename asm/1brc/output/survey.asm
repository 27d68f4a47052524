; The pass over all entries that comes before the sort: it prepares the figures
; that need that, and adds up each column's missing values for standard error.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/text.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/plan/plan.inc"
%include "1brc/table/table.inc"
%include "1brc/sort/tasks.inc"
%include "1brc/output/survey.inc"

; A column whose missing values are counted.
struc tally
    .column:  resq 1    ; column*
    .state:   resq 1    ; the distance from an entry to its count
    .missing: resq 1
endstruc

variable survey_tallies, MAX_SLOTS * tally_size
variable survey_size, 8                 ; the bytes of those in use
variable survey_prepares, 1

; survey_entries: make the pass, and say how many missing values each column had.
;   in:    nothing
;   out:   nothing
;   fails: with a message and exit status 1, without memory
proc survey_entries
    alias   offset, rbx

    call    survey_list_columns
    call    figure_needs_preparing
    mov     [survey_prepares], al
    or      eax, [survey_size]
    jz      .nothing_to_do
    save    offset

    invoke  table_total, &[the_groups]
    invoke  tasks_run, &[survey_partition], PARTITIONS, rax

    xor     offset.d, offset.d
    jmp     .check_end
.next_column:
    lea     rdi, [survey_tallies]
    add     rdi, offset
    call    survey_report
    add     offset, tally_size
.check_end:
    cmp     offset, [survey_size]
    jb      .next_column
    restore
.nothing_to_do:
    ret
endproc

; survey_list_columns: give a tally to each column that counts its missing values.
;   in:    nothing
;   out:   nothing
proc survey_list_columns
    alias   slot,    rcx
    alias   current, rsi                ; column*
    alias   next,    rdi                ; tally*

    lea     current, [the_plan + plan.columns]
    lea     next, [survey_tallies]
    xor     slot.d, slot.d
    jmp     .check_end
.next_slot:
    imul    rax, slot, SLOT_STATES * 4
    add     rax, [shape_in_use]
    movsxd  rax, dword [rax + shape.offsets + AGGREGATE_COUNT * 4]
    test    rax, rax
    jz      .listed
    mov     [next + tally.column], current
    mov     [next + tally.state], rax
    add     next, tally_size
    add     qword [survey_size], tally_size
.listed:
    add     current, column_size
    inc     slot
.check_end:
    cmp     slot, [the_plan + plan.first_test]
    jb      .next_slot
    ret
endproc

; survey_partition: survey the entries of a partition, with tallies of its own.
;   in:    rdi = the partition
;   out:   nothing
proc survey_partition
    frame   MAX_SLOTS * tally_size

    mov     rdx, rdi
    mov     rdi, rsp
    mov     rcx, [survey_size]
    xor     eax, eax
    rep stosb
    invoke  table_walk, &[the_groups], rdx, &[survey_entry], rsp

    lea     rsi, [survey_tallies]
    mov     rcx, [survey_size]
    jmp     .count_down
.next_tally:
    mov     rax, [rsp + rcx + tally.missing]
    lock add [rsi + rcx + tally.missing], rax
.count_down:
    sub     rcx, tally_size
    jae     .next_tally
    restore
    ret
endproc

; survey_entry: count an entry's missing values, and prepare its figures.
;   in:    rdi = the partition's tallies; rsi = entry*
;   out:   nothing
proc survey_entry
    lea     rdx, [survey_tallies]
    mov     rcx, [survey_size]
    jmp     .count_down
.next_tally:
    mov     rax, [rdx + rcx + tally.state]
    mov     rax, [rsi + rax]
    add     [rdi + rcx + tally.missing], rax
.count_down:
    sub     rcx, tally_size
    jae     .next_tally
    mov     rdi, rsi
    cmp     byte [survey_prepares], 0
    jne     figure_prepare
    ret
endproc

; survey_report: say how many missing values a column had, if any. A column that
; is in two slots, as a number and as a text, gets one line.
;   in:    rdi = tally*
;   out:   nothing
proc survey_report
    save    self=rdi, earlier

    lea     earlier, [survey_tallies - tally_size]
    cmp     qword [self + tally.missing], 0
    je      .done
.next_earlier:
    add     earlier, tally_size
    mov     rax, [earlier + tally.missing]
    cmp     rax, [self + tally.missing]
    jne     .next_earlier
    mov     rax, [earlier + tally.column]
    mov     rdi, [rax + column.title]
    mov     rsi, [rax + column.title_size]
    mov     rax, [self + tally.column]
    invoke  text_compare, rdi, rsi, [rax + column.title], [rax + column.title_size]
    jne     .next_earlier
    cmp     earlier, self
    jne     .done

    mov     rax, [self + tally.column]
    mov     rsi, [rax + column.title]
    mov     rdx, [rax + column.title_size]
    mov     rcx, [self + tally.missing]
    lea_string r8, "s"
    cmp     rcx, 2
    adc     r8, 0                       ; an empty ending for one
    invoke  error_print, "%Q: %u missing value%s left out"
.done:
    restore
    ret
endproc
