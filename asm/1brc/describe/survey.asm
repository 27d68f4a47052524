; Finding the options that a file needs. A run never guesses these, since a wrong guess
; would lose rows. --describe may, because the user sees the guess before using it.

%include "include/macros.inc"
%include "1brc/formats/formats.inc"
%include "1brc/detect/detect.inc"
%include "1brc/describe/describe.inc"

FURTHER_BYTES equ MIB - PREVIEW_SIZE

; survey_file: find the rows of an open file, with whatever options that takes.
;   in:    rdi = described*, after its signature
;   out:   eax = 0 if it has no row; else 1, with the cursor at its data, and a preview
;   fails: with a message, as a run would
proc survey_file
    save    file=rdi
    call    first_row_pass_lines
    test    rax, rax
    jz      .done
    invoke  json_refuse_document, file
    invoke  lookahead_line, file
    sub     rsi, rdi
    invoke  preview_prepare, file, rsi
    invoke  formats_choose, file
    invoke  [file + format.survey], file
.find:
    invoke  first_row_find, file
    test    eax, eax
    jz      .done
    ; A longer preview makes the command more certain. Fetching it may move the first row.
    add     qword [file + lookahead.preview_size], FURTHER_BYTES
    mov     rsi, [file + lookahead.preview_size]
    inc     rsi
    invoke  lookahead_need, file, rsi
    invoke  lookahead_split, file
    invoke  [file + format.review], file
    test    eax, eax
    jnz     .find

    ; Of two headers, the second is taken.
    invoke  survey_pass_header, file
    mov     eax, 1
    cmp     qword [file + lookahead.doubt], 0
    je      .done
    mov     qword [file + lookahead.doubt], 0
    mov     rax, [file + lookahead.lines]
    mov     [file + lookahead.skip], rax
    mov     byte [file + lookahead.seeks_names], 0
    jmp     .find
.done:
    restore
    ret
endproc

; survey_pass_header: pass the first row if it may be a header, and choose the rules for the rest.
;   in:    rdi = described*, at its first row
proc survey_pass_header
    save    file=rdi
    call    header_guess
    cmp     eax, VERDICT_OPEN
    jne     .judged
    cmp     qword [file + layout.width], 1
    jne     .judged
    mov     eax, VERDICT_DATA
.judged:
    mov     [file + described.verdict], rax
    cmp     eax, VERDICT_DATA
    je      .settle
    mov     byte [file + layout.has_header], 1
    push    qword [file + lookahead.cursor]
    invoke  header_pass, file
    pop     rax
    sub     rax, [file + lookahead.cursor]
    add     [file + lookahead.preview_size], rax
.settle:
    invoke  layout_finish, file
    mov     rdi, file
    restore
    jmp     [rdi + format.settle]
endproc

; survey_widths: allow rows of any width, if most would be bad otherwise.
;   in:    rdi = described*, at its data
proc survey_widths
    save    file=rdi
    mov     qword [file + described.is_ragged], 0
    mov     al, [file + layout.is_fixed]
    or      al, [file + layout.has_own_names]
    jnz     .done
    invoke  refusal_most_are_bad, file, [file + lookahead.cursor], 0
    test    eax, eax
    jz      .done
    mov     [file + described.is_ragged], al
    mov     [file + layout.is_ragged], al
    mov     byte [file + layout.counts_words], 0
.done:
    restore
    ret
endproc

; survey_total: see whether the preview holds the file's last row, and that may be a total.
;   in:    rdi = described*, at its data
proc survey_total
    save    file=rdi
    frame   preview_size
    mov     qword [file + described.total + finding.problem], 0
    call    preview_limit
    cmp     rax, [file + lookahead.limit]
    jne     .done
    cmp     byte [file + layout.may_have_total], 0
    je      .done
    invoke  preview_begin, rsp, file, [file + lookahead.cursor], ALL_ROWS
    invoke  preview_walk, rsp, &[survey_note_total], &[file + described.total]
    cmp     qword [file + described.total + finding.problem], 0
    je      .done
    invoke  refusal_is_common_label, file, &[file + described.total]
    test    eax, eax
    jz      .done
    mov     qword [file + described.total + finding.problem], 0
.done:
    restore
    ret
endproc

; survey_note_total: note a row if it is a total, or forget that if it is ordinary.
;   in:    rdi = preview*, rsi = finding*
;   out:   eax = 0
proc survey_note_total
    save    walk=rdi, total=rsi
    mov     rdx, [walk + preview.file]
    invoke  [rdx + format.role], &[walk + preview.row], [walk + preview.problem], rdx, \
            &[walk + preview.field]
    cmp     eax, ROLE_ASIDE
    je      .done
    mov     qword [total + finding.problem], 0
    jb      .done
    mov     qword [total + finding.problem], PROBLEM_TOTAL
    mov     [total + finding.fields], rdx
    invoke  bad_row_keep, &[total + finding.value], [walk + preview.field + field.start], rdx, \
            [walk + preview.field + field.end]
.done:
    xor     eax, eax
    restore
    ret
endproc
