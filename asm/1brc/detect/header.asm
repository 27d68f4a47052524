; Deciding on the header. If nobody stated one, a sure guess is said aloud, and
; a row in doubt must not count. It takes two steps, one on each side of binding the columns:
; a header that the rows below show can give names to numbers, as in -v 2015, and only the
; bound columns tell whether the values of the first row are words.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "1brc/value/time.inc"
%include "1brc/row/bad_row.inc"
%include "1brc/preview/preview.inc"
%include "1brc/detect/detect.inc"

; header_guess: set layout.has_header by the options, or else by the rows below the first.
;   in:  rdi = lookahead*
;   out: eax = a VERDICT
proc header_guess
    save    file=rdi

    mov     eax, VERDICT_DATA
    cmp     byte [the_plan + plan.no_header], 0
    jne     .done
    call    [file + format.header]
.done:
    cmp     eax, VERDICT_HEADER
    setae   [file + layout.has_header]
    restore
    ret
endproc

; header_values_are_words: tell whether there are value columns, and the first row has a
; word in each. Jan 31 is none, since min and max take times.
;   in:  rdi = lookahead*, with the picks of its first row filled
;   out: eax = 1 or 0
proc header_values_are_words
    save    file=rdi, subject, value
    frame   moment_size

    mov     subject, [the_plan + plan.number_count]
    xor     eax, eax
.next_subject:
    dec     subject
    js      .done
    element rax, subjects, term, subject
    cmp     qword [rax + term.left], 0
    jne     .derived
.field:
    imul    rax, [rax + term.pick], field_size
    lea     value, [file + lookahead.first + row.picks + rax]
    invoke  time_parse, [value + field.start], [value + field.end], DATES_UNKNOWN, rsp
    test    eax, eax
    jz      .done
    invoke  kind_of, [value + field.start], [value + field.end], file
    cmp     eax, KIND_WORD
    sete    al
    je      .next_subject
.done:
    restore
    ret

    ; A test may well be about words.
.derived:
    mov     rcx, [the_plan + plan.test_count]
    cmp     rcx, [the_plan + plan.where_count]
    je      .field
    xor     eax, eax
    jmp     .done
endproc

; header_decide: make layout.has_header final, and give notice of a guess or raise a doubt.
;   in: rdi = lookahead*, with the picks of its first row filled; esi = header_guess's VERDICT
proc header_decide
    save    file=rdi, verdict=esi

    mov     al, [the_plan + plan.no_header]
    or      al, [file + layout.has_own_names]
    jnz     .done
    cmp     verdict.d, VERDICT_ROW_NAMES
    je      .row_names
    cmp     verdict.d, VERDICT_STATED
    je      .done
    ; A word among the values of a row that has the marks of data is a damaged value.
    cmp     verdict.d, VERDICT_MIXED
    jbe     .by_verdict
    call    header_values_are_words
    test    eax, eax
    jnz     .words
.by_verdict:
    lea_string rdi, "%q: taking line %u as a header, since it is unlike the rows below ", \
                    "(-H says so without this notice, and --no-header counts it as a row)"
    cmp     verdict.d, VERDICT_HEADER
    je      .notice

    ; A column's name, such as -1, may have made it a header since.
    cmp     byte [file + layout.has_header], 0
    jne     .done
    cmp     verdict.d, VERDICT_OPEN
    je      .open
    cmp     verdict.d, VERDICT_DATA
    je      .done
.doubt:
    mov     qword [file + lookahead.doubt], PROBLEM_MAYBE_HEADER
.done:
    restore
    ret

    ; A list of words has no header. Nor has a row whose values are missing.
.open:
    cmp     qword [file + layout.width], 1
    je      .done
    cmp     qword [the_plan + plan.number_count], 0
    je      .doubt
    mov     rax, [the_plan + plan.test_count]
    cmp     rax, [the_plan + plan.where_count]
    jne     .doubt
    jmp     .done
.row_names:
    lea_string rdi, "%q: taking column 1 as row names, since the header on line %u has ", \
                    "one field fewer than the rows"
.notice:
    invoke  error_print, rdi, [file + layout.name], [file + layout.first_line]
    jmp     .done
.words:
    mov     byte [file + layout.has_header], 1
    call    error_begin
    invoke  format_print, rdi, "%q: taking line %u as a header, since its value is ", \
            [file + layout.name], [file + layout.first_line]
    mov     rsi, [file + lookahead.first + row.picks + field.start]
    mov     rdx, [file + lookahead.first + row.picks + field.end]
    sub     rdx, rsi
    call    bad_row_excerpt
    invoke  output_string, rdi, " (-H says so without this notice)"
    call    error_end
    jmp     .done
endproc

; header_pass: keep the header, with its picks, and move the cursor past it.
;   in:    rdi = lookahead*
;   fails: with a message, without memory
proc header_pass
    save    file=rdi
    cmp     qword [file + lookahead.copy_span], 0
    jne     .is_kept
    call    keep_header
    invoke  lookahead_split, file
.is_kept:
    mov     rdi, file
    restore
    jmp     lookahead_pass_row
endproc
