; The report: survey the entries, sort them, and hand over to a format.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/plan/plan.inc"
%include "1brc/table/table.inc"
%include "1brc/sort/sort.inc"
%include "1brc/output/cells.inc"
%include "1brc/output/report.inc"
%include "1brc/output/survey.inc"

variable report_sorted, 8

; report_print: print the_groups to standard output.
;   in:    rdi = the format's routine
;   out:   nothing
;   fails: with a message and exit status 1
proc report_print
    save    routine=rdi, self

    call    survey_entries
    invoke  sort_by_plan, &[the_groups]
    mov     [report_sorted], rax
    call    report_add_empty_row
    call    cells_prepare
    call    escape_start

    call    printer_open
    mov     self, rax
    invoke  routine, self
    mov     rdi, self
    restore
    jmp     printer_flush
endproc

; report_add_empty_row: give an empty result a row of no rows, if the plan shows one.
;   in:    nothing
;   out:   nothing
;   fails: with a message and exit status 1, without memory
proc report_add_empty_row
    mov     rax, [report_sorted]
    mov     rax, [rax + sorted.count]
    test    rax, rax
    jnz     .done
    cmp     byte [the_plan + plan.shows_no_rows], 0
    je      .done
    cmp     qword [the_plan + plan.top], 0
    je      .done

    mov     rax, [shape_in_use]
    mov     rdi, [rax + shape.size]
    add     rdi, entry_size + ENTRY_PADDING
    call    memory_take
    mov     rdi, rax
    mov     rax, [shape_in_use]
    mov     rsi, [rax + shape.blank]
    mov     rcx, [rax + shape.size]
    rep movsb
    mov     rax, [report_sorted]
    inc     qword [rax + sorted.count]
    mov     rax, [rax + sorted.entries] ; their padding has room
    mov     [rax], rdi
.done:
    ret
endproc

; report_rows: print the rows, in order.
;   in:    rdi = the main printer*; rsi = routine(printer*, entry*), for any thread
;   out:   nothing
proc report_rows
    pass    rdi, [report_sorted], rsi
    jmp     printer_rows
endproc
