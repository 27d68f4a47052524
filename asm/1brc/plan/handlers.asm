; The handlers of the options that store one value in the plan.

%include "include/macros.inc"
%include "runtime/number.inc"
%include "runtime/text.inc"
%include "input/input.inc"
%include "1brc/plan/options.inc"
%include "1brc/plan/plan.inc"

switch  no_header, note_row_option
switch  describe, note_row_option
switch  decimal_comma, note_row_option
switch  skip_missing, note_row_option
switch  skip_bad, note_row_option
switch  strict
switch  merge
switch  reverse

number_handler plan_take_top, the_plan + plan.top, 0, INPUT_TO_THE_END
number_handler plan_take_precision, the_plan + plan.precision, 0, FIGURE_MAX_DECIMALS

; These are looked up once the columns have names.
text_handler plan_take_sort, plan_sort_title
text_handler plan_take_per, plan_per_names

; plan_take_header: handle -H.
proc plan_take_header
    note_row_option
    mov     byte [the_plan + plan.header], 1
    mov     byte [plan_said_header], 1
    ret
endproc

; plan_character: take an option's value as one byte that can shape a row.
;   in:    rdi = string, rsi = what was expected
;   out:   eax = the byte
;   fails: with a usage error
proc plan_character
    movzx   eax, byte [rdi]
    test    eax, eax
    jz      value_reject
    cmp     byte [rdi + 1], 0
    jne     value_reject
    cmp     al, '"'
    je      value_reject
    cmp     al, LF
    je      value_reject
    cmp     al, CR
    je      value_reject
    ret
endproc

; plan_take_delimiter: handle -t.
;   in: rdi = value
proc plan_take_delimiter
    note_row_option
    mov     byte [the_plan + plan.chose_layout], 1
    mov     edx, DELIMITER_BLANKS
    invoke  text_equals, rdi, "space"
    je      .store
    mov     edx, TAB
    invoke  text_equals, rdi, "tab"
    je      .store
    invoke  text_equals, rdi, "\t"
    je      .store
    invoke  plan_character, rdi, "tab, space, or one byte other than a quote or a line end"
    mov     edx, eax
.store:
    mov     [the_plan + plan.delimiter], rdx
    ret
endproc

; plan_take_comment: handle --comment.
;   in: rdi = value
proc plan_take_comment
    note_row_option
    invoke  plan_character, rdi, "one byte other than a quote or a line end"
    mov     [the_plan + plan.comment], al
    ret
endproc

; plan_take_skip: handle --skip.
;   in: rdi = value
proc plan_take_skip
    note_row_option
    invoke  value_number, rdi, 0, INPUT_TO_THE_END
    mov     [the_plan + plan.skip], rax
    ret
endproc

; plan_take_output: handle -f.
;   in: rdi = value
proc plan_take_output
    lea_string rsi, OUTPUT_NAMES
    call    value_choice
    mov     [the_plan + plan.output], rax
    mov     byte [the_plan + plan.chose_output], 1
    ret
endproc

; plan_read_offset: read a bound of --range, if one is there.
;   in: rdi = text; rsi = the bound that stands for none
;   out: rax = the bound; rdx = the byte after it
proc plan_read_offset
    save    text=rdi, usual=rsi
    call    number_read_size
    test    rdx, rdx
    cmovz   rax, usual
    cmovz   rdx, text
    restore
    ret
endproc

; plan_take_range: handle --range. Either bound may be left out.
;   in: rdi = value
proc plan_take_range
    save    text=rdi, first

    invoke  plan_read_offset, rdi, 0
    mov     first, rax
    cmp     byte [rdx], ':'
    jne     .reject
    invoke  plan_read_offset, &[rdx + 1], INPUT_TO_THE_END
    cmp     byte [rdx], 0
    jne     .reject
    test    rax, rax
    js      .reject
    cmp     first, rax
    ja      .reject
    mov     [the_plan + plan.range_start], first
    mov     [the_plan + plan.range_end], rax
    mov     byte [the_plan + plan.range], 1
    restore
    ret

.reject:
    invoke  value_reject, text, "two byte offsets in rising order, as in 0:1G"
endproc
