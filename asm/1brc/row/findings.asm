; Telling the user what a file's rows showed: notices at the end of each file, and the
; counts of skipped rows at the end of the run.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "1brc/value/unit.inc"
%include "1brc/row/facts.inc"
%include "1brc/row/findings.inc"
%include "1brc/row/layout.inc"

; The rows that one option skipped in all files so far.
struc skipped
    .rows:   resq 1
    .first:  resb finding_size
    .layout: resb layout_size   ; of the first one's file
endstruc

variable findings_bad, skipped_size
variable findings_missing, skipped_size
variable findings_unmatched, 8

; findings_report: say what a file's findings mean. Files come one at a time, in order.
;   in:    rdi = findings*, rsi = layout*
;   fails: with a message, if a column mixes decimal commas with what may be thousands
proc findings_report
    save    found=rdi, layout=rsi

    call    findings_check_marks
    invoke  findings_note_facts, found
    invoke  findings_note_units, found
    invoke  facts_check, [layout + layout.name]

    invoke  findings_add_skipped, &[findings_bad], [found + findings.counts + FINDING_BAD * 8], \
            &[found + findings.firsts + FINDING_BAD * finding_size], layout
    lea     rdi, [findings_missing]
    invoke  findings_add_skipped, rdi, [found + findings.counts + FINDING_MISSING * 8], \
            &[found + findings.firsts + FINDING_MISSING * finding_size], layout

    mov     rcx, [found + findings.counts + FINDING_REPEAT * 8]
    jrcxz   .check_tiny
    lea_string rdi, "%q: the header comes again on line %u; dropping such rows, %u in all ", \
                    "(--as-is counts them)"
    invoke  error_print, rdi, [layout + layout.name], \
            [found + findings.firsts + FINDING_REPEAT * finding_size + finding.line], rcx
.check_tiny:
    cmp     qword [found + findings.firsts + FINDING_TINY * finding_size + finding.problem], 0
    je      .done
    mov     rsi, [found + findings.counts + FINDING_TINY * 8]
    lea_string rdi, "%u values were too small, and count as 0; the first is at "
    lea_string rax, "1 value was too small, and counts as 0; it is at "
    cmp     rsi, 1
    cmove   rdi, rax
    call    error_compose
    invoke  bad_row_describe, rdi, &[found + findings.firsts + FINDING_TINY * finding_size], layout
    call    error_end
.done:
    restore
    ret
endproc

; findings_check_marks: refuse a column that has both 19,47 and 2.155. Each is a
; number by itself, but together they show that the point marks thousands.
;   in:    rdi = findings*, rsi = layout*
;   fails: with a message
proc findings_check_marks
    alias   comma,  rbx                 ; a column's FINDING_COMMA, which its FINDING_GROUPED follows
    alias   layout, rbp

    lea     rdi, [rdi + findings.firsts + (FINDING_COMMA - 2) * finding_size]
    mov     rcx, [the_plan + plan.pick_count]
.next_column:
    dec     rcx
    jns     .check_column
    ret
.check_column:
    add     rdi, 2 * finding_size
    cmp     qword [rdi + finding.problem], 0
    je      .next_column
    cmp     qword [rdi + finding_size + finding.problem], 0
    je      .next_column

    mov     comma, rdi
    mov     layout, rsi
    call    error_begin
    invoke  bad_row_describe, rdi, &[comma + finding_size], layout
    invoke  format_print, rdi, ", while line %u has ", [comma + finding.line]
    invoke  bad_row_excerpt, rdi, &[comma + finding.value + excerpt.text], \
            [comma + finding.value + excerpt.size]
    invoke  output_string, rdi, " (if points mark thousands, use --decimal-comma --thousands)"
    jmp     error_end_fatal
endproc

; findings_note_facts: keep what a file has shown of each pick.
;   in:    rdi = findings*
proc findings_note_facts
    save    first, kind
    mov     kind, [the_plan + plan.pick_count]
    add     kind, kind
    imul    first, kind, finding_size
    lea     first, [rdi + findings.firsts + FINDING_COMMA * finding_size + first]
.next_kind:
    sub     first, finding_size
    dec     kind
    js      .done
    cmp     qword [first + finding.problem], 0
    je      .next_kind
    invoke  facts_of_pick, [first + finding.pick]
    mov     esi, kind.d
    and     esi, FACT_GROUPED           ; the two facts have the order of the two findings
    invoke  facts_add, rax, rsi, 1, 1
    jmp     .next_kind
.done:
    restore
    ret
endproc

; findings_note_units: keep the unit that a file has shown of each pick.
;   in:    rdi = findings*
proc findings_note_units
    save    found=rdi, pick, unit
    mov     pick, [the_plan + plan.pick_count]
.next_pick:
    dec     pick
    js      .done
    mov     unit, [found + findings.units + pick * 8]
    test    unit, unit
    jz      .next_pick
    invoke  facts_of_pick, pick
    mov     esi, FACT_UNIT
    mov     ecx, FACT_PLAIN
    cmp     unit, UNIT_PLAIN
    cmove   esi, ecx
    invoke  facts_add, rax, rsi, unit, unit
    jmp     .next_pick
.done:
    restore
    ret
endproc

; findings_add_skipped: add a file's skipped rows to the run's, and keep the run's first.
;   in: rdi = skipped*, rsi = the rows, rdx = the finding* of the first, rcx = layout*
proc findings_add_skipped
    add     [rdi + skipped.rows], rsi
    cmp     qword [rdi + skipped.first + finding.problem], 0
    jne     .done
    cmp     qword [rdx + finding.problem], 0
    je      .done
    add     rdi, skipped.first
    mov     rsi, rdx
    mov     rdx, rcx
    mov     ecx, finding_size
    rep movsb
    mov     rsi, rdx
    mov     ecx, layout_size
    rep movsb
.done:
    ret
endproc

; findings_report_skipped: say how many rows -e left out, and each option skipped, even if none.
proc findings_report_skipped
    mov     rsi, [findings_unmatched]
    lea_string rdi, "left out %u rows that -e does not match"
    lea_string rax, "left out 1 row that -e does not match"
    cmp     rsi, 1
    jb      .missing
    cmove   rdi, rax
    call    error_print
.missing:
    cmp     byte [the_plan + plan.reports_missing], 0
    je      .bad_rows
    invoke  findings_print_skipped, &[findings_missing], "skipped %u row%s with a missing value"
.bad_rows:
    lea     rdi, [findings_bad]
    lea_string rsi, "skipped %u bad row%s"
    cmp     byte [the_plan + plan.skip_bad], 0
    jne     findings_print_skipped
    ret
endproc

; findings_print_skipped: print a count of skipped rows, and the first one's line and reason.
;   in: rdi = skipped*, rsi = a template for the count and a plural's ending
proc findings_print_skipped
    save    total=rdi

    lea_string rdx, "s"
    cmp     qword [total + skipped.rows], 1
    jne     .print_count
    inc     rdx
.print_count:
    invoke  error_compose, rsi, [total + skipped.rows], rdx
    cmp     qword [total + skipped.first + finding.problem], 0
    je      .done
    invoke  output_string, rdi, "; the first is at "
    invoke  bad_row_describe, rdi, &[total + skipped.first], &[total + skipped.layout]
.done:
    restore
    jmp     error_end
endproc
