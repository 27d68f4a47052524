; Finding the options that a file needs. A run never guesses these, since a wrong guess
; would lose rows. --describe may, because the user sees the guess before using it.

%include "include/macros.inc"
%include "1brc/formats/formats.inc"
%include "1brc/detect/detect.inc"
%include "1brc/describe/describe.inc"

FURTHER_BYTES equ MIB - PREVIEW_SIZE

; survey_file: find the first row of an open file, with whatever options that takes.
;   in:    rdi = lookahead*, after its signature
;   out:   eax = 0 if it has no row; else 1, as after first_row_find, with a preview
;   fails: with a message, as a run would
proc survey_file
    save    file=rdi
    call    first_row_pass_lines
    test    rax, rax
    jz      .done
    invoke  json_refuse_if_seen, file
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
    mov     rdi, file
    mov     rsi, [file + lookahead.preview_size]
    inc     rsi
    call    lookahead_need
    invoke  lookahead_split, file
    invoke  [file + format.review], file
    test    eax, eax
    jnz     .find
    mov     eax, 1
.done:
    restore
    ret
endproc
