; The handlers of the options that store one value in the plan.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/number.inc"
%include "runtime/text.inc"
%include "input/input.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/options.inc"
%include "1brc/plan/plan.inc"

variable plan_chose_keys, 1, 1

switch  header, note_row_option
switch  decimal_comma, note_row_option
switch  skip_missing, note_row_option
switch  skip_bad, note_row_option
switch  strict
switch  merge

; plan_is_word: compare an option's value with a word.
;   in:  rdi = string, rsi = word
;   out: the zero flag, set if they are equal; rdi is kept
proc plan_is_word
    xor     ecx, ecx
.next_byte:
    mov     al, [rdi + rcx]
    cmp     al, [rsi + rcx]
    jne     .done
    inc     rcx
    test    al, al
    jnz     .next_byte
.done:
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
    lea_string rsi, "space"
    call    plan_is_word
    je      .store
    mov     edx, TAB
    lea_string rsi, "tab"
    call    plan_is_word
    je      .store
    lea_string rsi, "\t"
    call    plan_is_word
    je      .store
    lea_string rsi, "tab, space, or one byte other than a quote or a line end"
    call    plan_character
    mov     edx, eax
.store:
    mov     [the_plan + plan.delimiter], rdx
    ret
endproc

; plan_take_comment: handle --comment.
;   in: rdi = value
proc plan_take_comment
    note_row_option
    lea_string rsi, "one byte other than a quote or a line end"
    call    plan_character
    mov     [the_plan + plan.comment], al
    ret
endproc

; plan_take_skip: handle --skip.
;   in: rdi = value
proc plan_take_skip
    note_row_option
    xor     esi, esi
    mov     rdx, INPUT_TO_THE_END
    call    value_number
    mov     [the_plan + plan.skip], rax
    ret
endproc

; plan_take_format: handle -f.
;   in: rdi = value
proc plan_take_format
    lea_string rsi, FORMAT_NAMES
    call    value_choice
    mov     [the_plan + plan.format], rax
    ret
endproc

; plan_take_precision: handle -p.
;   in: rdi = value
proc plan_take_precision
    xor     esi, esi
    mov     edx, MEAN_MAX_DECIMALS
    call    value_number
    mov     [the_plan + plan.precision], rax
    ret
endproc

; plan_take_range: handle --range. Either bound may be left out.
;   in: rdi = value
proc plan_take_range
    alias   text,  rbx
    alias   first, rbp
    save    text, first

    mov     text, rdi
    xor     eax, eax
    mov     rdx, rdi
    cmp     byte [rdi], ':'
    je      .have_start
    call    number_read_size
    test    rdx, rdx
    jz      .reject
    cmp     byte [rdx], ':'
    jne     .reject
.have_start:
    mov     first, rax
    lea     rdi, [rdx + 1]
    mov     rax, INPUT_TO_THE_END
    cmp     byte [rdi], 0
    je      .have_end
    call    number_read_size
    test    rdx, rdx
    jz      .reject
    cmp     byte [rdx], 0
    jne     .reject
.have_end:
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
    mov     rdi, text
    lea_string rsi, "two byte offsets in rising order, as in 0:1G"
    call    value_reject
endproc

; plan_set_column: make a slot's column a number, or else a header name.
;   in:    rdi = text, rsi = its size, edx = slot, rcx = the option's whole value
;   fails: with a usage error
proc plan_set_column
    alias   target, rbx
    alias   limit,  rbp
    alias   whole,  r12
    save    target, limit, whole

    note_row_option
    mov     byte [the_plan + plan.chose_layout], 1
    mov     whole, rcx
    imul    edx, column_size
    lea     target, [the_plan + plan.columns]
    add     target, rdx
    call    name_trim
    test    rdx, rdx
    jz      .reject
    mov     [target + column.name], rax
    mov     [target + column.name_size], rdx
    lea     limit, [rax + rdx]

    mov     rdi, rax
    call    number_read
    cmp     rdx, limit
    jne     .named
    test    rax, rax
    jz      .reject
.store:
    mov     [target + column.number], rax
    restore
    ret

.named:
    mov     byte [the_plan + plan.header], 1
    xor     eax, eax
    jmp     .store
.reject:
    mov     rdi, whole
    lea_string rsi, "a column's name, or its number from 1"
    call    value_reject
endproc

; plan_take_value: handle -v.
;   in: rdi = value
proc plan_take_value
    cmp     qword [the_plan + plan.columns + SLOT_VALUE * column_size + column.name], 0
    jne     .twice
    call    text_length
    mov     rsi, rax
    mov     edx, SLOT_VALUE
    mov     rcx, rdi
    jmp     plan_set_column
.twice:
    lea_string rdi, "-v is given twice, but a run has one value column"
    jmp     error_usage
endproc

; plan_take_keys: handle -k. A further -k adds to the list.
;   in: rdi = value
proc plan_take_keys
    alias   whole,  rbx
    alias   cursor, rbp
    save    whole, cursor

    note_row_option
    mov     byte [the_plan + plan.chose_layout], 1
    mov     whole, rdi
    mov     cursor, rdi
    lea_string rsi, "none"
    call    plan_is_word
    je      .none
    cmp     byte [plan_chose_keys], 0
    jne     .next_column
    mov     qword [the_plan + plan.key_count], 0
.next_column:
    cmp     qword [the_plan + plan.key_count], MAX_KEY_COLUMNS
    je      .too_many
    mov     rdi, cursor
    call    text_length
    mov     rsi, rax
    mov     edx, ','
    call    text_find
    mov     rdi, cursor
    mov     rsi, rax
    lea     cursor, [cursor + rax + 1]
    mov     edx, SLOT_KEYS
    add     rdx, [the_plan + plan.key_count]
    mov     rcx, whole
    call    plan_set_column
    inc     qword [the_plan + plan.key_count]
    cmp     byte [cursor - 1], 0
    jne     .next_column
.done:
    mov     byte [plan_chose_keys], 1
    restore
    ret

.none:
    mov     qword [the_plan + plan.key_count], 0
    jmp     .done
.too_many:
    lea_string rdi, "a key has at most %u columns"
    mov     esi, MAX_KEY_COLUMNS
    call    error_usage
endproc
