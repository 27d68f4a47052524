; Stopping at a row, with advice that fits the file. The preview tells whether the row is
; one of a few, which may be dropped, or what the file is made of.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "1brc/value/time.inc"
%include "1brc/value/unit.inc"
%include "1brc/preview/heading.inc"
%include "1brc/preview/preview.inc"
%include "1brc/detect/detect.inc"

; A label is common if so many rows have it, and one in so many at least.
LEAST_COMMON   equ 2
ROWS_PER_LABEL equ 20

; What a walk has counted.
struc census
    .finding:     resq 1    ; finding*, or 0
    .rows:        resq 1
    .alike:       resq 1
    .after_label: resq 1    ; where the row after the last one with the label would start
    .label:       resb field_size
    .preview:     resb preview_size
endstruc

; refusal_count: count the rows of the preview, and those that a routine finds alike.
;   in:  rdi = lookahead*, rsi = the first row's start, rdx = finding* or 0, rcx = the routine,
;        as for preview_walk, with a census*
;   out: rax = the rows that are alike, rdx = all
proc refusal_count
    save    visit=rcx
    frame   census_size
    mov     [rsp + census.finding], rdx
    xor     eax, eax
    mov     [rsp + census.rows], rax
    mov     [rsp + census.alike], rax
    mov     [rsp + census.after_label], rax
    invoke  preview_begin, &[rsp + census.preview], rdi, rsi, ALL_ROWS
    invoke  preview_walk, &[rsp + census.preview], visit, rsp
    mov     rax, [rsp + census.alike]
    mov     rdx, [rsp + census.rows]
    restore
    ret
endproc

; refusal_most_are_bad: tell whether most rows of the preview have a bad shape, or a value
; with the problem of some finding.
;   in:  rdi = lookahead*, rsi = the first row's start, rdx = finding* or 0
;   out: rax = 1 or 0
proc refusal_most_are_bad
    invoke  refusal_count, rdi, rsi, rdx, &[refusal_count_bad]
    add     rax, rax
    cmp     rdx, rax
    sbb     eax, eax
    neg     eax
    ret
endproc

; refusal_count_bad: count a row, and whether it is bad in such a way.
;   in:  rdi = preview*, rsi = census*
;   out: eax = 0
proc refusal_count_bad
    save    counts=rsi, value, file
    frame   moment_size
    inc     qword [counts + census.rows]
    cmp     qword [rdi + preview.problem], 0
    jne     .bad
    mov     rcx, [counts + census.finding]
    jrcxz   .done
    imul    rax, [rcx + finding.pick], field_size
    test    rax, rax
    js      .done
    mov     r8, [rcx + finding.problem]
    lea     value, [rdi + preview.row + row.picks + rax]
    mov     file, [rdi + preview.file]
    pass    [value + field.start], [value + field.end], file
    cmp     r8d, PROBLEM_NOT_A_TIME
    je      .time
    call    number_parse
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    jne     .done
    invoke  unit_parse, [value + field.start], [value + field.end], file
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    jne     .done
.bad:
    inc     qword [counts + census.alike]
.done:
    xor     eax, eax
    restore
    ret

.time:
    invoke  time_parse, rdi, rsi, DATES_UNKNOWN, rsp
    cmp     eax, PROBLEM_NOT_A_TIME
    je      .bad
    jmp     .done
endproc

; refusal_is_common_label: tell whether a total's label is common in its column.
;   in:  rdi = lookahead*, with the cursor at its data; rsi = finding*, of PROBLEM_TOTAL
;   out: eax = 1 or 0
proc refusal_is_common_label
    invoke  refusal_count, rdi, [rdi + lookahead.cursor], rsi, &[refusal_count_label]
    imul    rcx, rax, ROWS_PER_LABEL
    cmp     rax, LEAST_COMMON
    setae   al
    cmp     rcx, rdx
    setae   cl
    and     al, cl
    movzx   eax, al
    ret
endproc

; refusal_count_label: count a row, and the one before it if that has a label in the finding's
; column. One that a blank row or a header follows ends a table, and is not counted.
;   in:  rdi = preview*, rsi = census*
;   out: eax = 0
proc refusal_count_label
    save    walk=rdi, counts=rsi
    inc     qword [counts + census.rows]
    mov     rdx, [walk + preview.file]
    invoke  [rdx + format.role], &[walk + preview.row], [walk + preview.problem], rdx, \
            &[counts + census.label]
    cmp     eax, ROLE_ORDINARY
    je      .ordinary
    cmp     eax, ROLE_TOTAL
    jne     .done
    mov     rax, [counts + census.finding]
    cmp     rdx, [rax + finding.fields]
    jne     .done
    mov     rax, [walk + preview.row + row.next]
    mov     [counts + census.after_label], rax
    jmp     .done
.ordinary:
    mov     rax, [walk + preview.row + row.start]
    cmp     rax, [counts + census.after_label]
    jne     .done
    inc     qword [counts + census.alike]
.done:
    xor     eax, eax
    restore
    ret
endproc

; refusal_report: print the message for the row that ends the run, and exit with status 1.
;   in: rdi = lookahead*, rsi = finding*
proc refusal_report
    alias   file,  rbx
    alias   found, rbp

    mov     file, rdi
    mov     found, rsi
    call    keep_recall
    invoke  refusal_most_are_bad, file, [file + lookahead.cursor], found
    mov     [found + finding.is_common], rax
    call    error_begin
    invoke  bad_row_describe, rdi, found, file

    mov     rax, [found + finding.problem]
    mov     rcx, [found + finding.line]
    lea     rdx, [rcx - 1]
    lea_string rsi, " (--skip=%u -H makes it the header, --skip=%u --no-header drops both, ", \
                    "and --as-is counts it)"
    cmp     eax, PROBLEM_SECOND_HEADER
    je      .advise
    lea_string rsi, " (--as-is counts it; if files were joined, name each instead)"
    cmp     eax, PROBLEM_HEADER_AGAIN
    je      .advise
    cmp     eax, PROBLEM_TOTAL
    je      .total
    cmp     eax, PROBLEM_MAYBE_HEADER
    jne     .end
    lea_string rsi, " (-H says that it is, and --no-header that it is not; ", \
                    "--skip=N drops title lines)"
    mov     rdx, [file + lookahead.skip]
    cmp     rdx, [the_plan + plan.skip]
    je      .advise
    lea_string rsi, " (--skip=%u -H says that it is, and --skip=%u --no-header that it is not)"
    mov     rcx, rdx
.advise:
    call    format_print
.end:
    call    error_end
    call    error_exit

.total:
    invoke  refusal_advise_test, rdi, file, found
    jmp     .end
endproc

; refusal_advise_test: print the test that drops a total.
;   in: rdi = output*, rsi = lookahead*, rdx = finding*, of PROBLEM_TOTAL
proc refusal_advise_test
    save    sink=rdi, file=rsi, found=rdx, number
    frame   held_heading_size

    mov     number, [found + finding.fields]
    inc     number
    cmp     byte [file + layout.has_header], 0
    je      .by_number
    invoke  heading_read, rsp, &[file + lookahead.first], file
    invoke  heading_plain_name, rsp, number
    test    rdx, rdx
    jz      .by_number
    invoke  format_print, sink, " (-w '%Q", rax, rdx
    jmp     .label
.by_number:
    invoke  format_print, sink, " (-w '%u", number
.label:
    invoke  format_print, sink, "!=%Q' drops it, and --as-is counts it)", \
            &[found + finding.value + excerpt.text], [found + finding.value + excerpt.size]
    restore
    ret
endproc
