; What a point means between semicolons, by a file's first rows. They count whether they pass the
; tests or not, so that -w does not hide the 1.5 that settles it. steps/points.asm sees to later rows.

%include "include/macros.inc"
%include "1brc/steps/block.inc"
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
    mov     byte [file + layout.doubts_points], 1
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

; points_visit: look at a row's value.
;   in:    rdi = preview*; rsi = the subject's term*
;   out:   eax = not 0 if the value settles it
proc points_visit
    save    subject=rsi
    xor     eax, eax
    cmp     [rdi + preview.problem], rax
    jne     .done
    imul    rax, [subject + term.pick], field_size
    lea     rax, [rdi + preview.row + row.picks + rax]
    mov     rdx, [rdi + preview.file]
    invoke  points_kind, [rax + field.start], [rax + field.end], rdx
    mov     rcx, [subject + term.column]
    see     rcx, al
    and     eax, SEEN_FRACTION
.done:
    restore
    ret
endproc
