; What a point means between semicolons, by the rows that a test drops. Their values are never
; read, so -w could leave 2.155 alone and hide the 987 or 19,47 that casts doubt on it, or the 1.5
; that settles it. So a file's first rows are looked at, whether they pass or not.

%include "include/macros.inc"
%include "1brc/value/unit.inc"
%include "1brc/row/seen.inc"
%include "1brc/preview/preview.inc"
%include "1brc/detect/detect.inc"

FIRST_ROWS equ 256

; points_survey: see what the first rows show of each column that a figure reads as numbers.
;   in:    rdi = lookahead*, with its picks bound and the cursor at the first row of data
proc points_survey
    save    file=rdi, index, subject
    frame   preview_size
    cmp     qword [file + layout.delimiter], ';'
    jne     .done
    mov     al, [file + notation.decimal_comma]
    or      al, [file + notation.thousands]
    jnz     .done
    cmp     qword [the_plan + plan.test_count], 0
    je      .done
    mov     index, [the_plan + plan.number_count]
.next_subject:
    dec     index
    js      .done
    element subject, subjects, term, index
    cmp     qword [subject + term.step], STEP_NONE
    jne     .next_subject
    invoke  preview_prepare, file, 0
    invoke  preview_begin, rsp, file, [file + lookahead.cursor], FIRST_ROWS
    invoke  preview_walk, rsp, &[points_visit], subject
    jmp     .next_subject
.done:
    restore
    ret
endproc

; points_visit: look at a row's value. One with a decimal comma counts as a whole number does.
;   in:    rdi = preview*; rsi = the subject's term*
;   out:   eax = 1 if the value settles it, else 0
proc points_visit
    save    subject=rsi, value, file
    cmp     qword [rdi + preview.problem], 0
    jne     .unsettled
    mov     file, [rdi + preview.file]
    imul    value, [subject + term.pick], field_size
    lea     value, [rdi + preview.row + row.picks + value]
    invoke  number_parse, [value + field.start], [value + field.end], file
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    jne     .is_read
    invoke  unit_parse, [value + field.start], [value + field.end], file
.is_read:
    test    ecx, ecx
    jnz     .unsettled
    test    r8b, NUMBER_GROUPED
    jnz     .unsettled
    mov     rcx, [subject + term.column]
    test    r8b, NUMBER_COMMA
    jnz     .whole
    test    r8b, NUMBER_DECIMALS
    jz      .whole
    see     rcx, SEEN_FRACTION
    mov     eax, 1
    restore
    ret

.whole:
    see     rcx, SEEN_WHOLE
.unsettled:
    xor     eax, eax
    restore
    ret
endproc
