; The handlers of -k and -v. They only collect columns; uses.asm puts them into the plan.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/text.inc"
%include "1brc/plan/formula_text.inc"
%include "1brc/plan/operator.inc"
%include "1brc/plan/options.inc"
%include "1brc/plan/question.inc"

variable question_values, MAX_VALUE_ARGUMENTS * value_argument_size
variable question_value_count, 8
variable question_test_option, 8
variable question_chose_keys, 1, 1

; question_read_term: read a column in an option's value. A name implies a header.
;   in:    rdi = term*, rsi = text, rdx = its size, rcx = the whole value
;   fails: with a usage error
proc question_read_term
    push    rcx
    call    question_note_test
    call    formula_read
    pop     rdi
    test    eax, eax
    js      .reject
    or      [the_plan + plan.header], al
    ret

.reject:
    lea_string rsi, "a column's name, its number from 1, -1 for the last, or 0 for the line"
    jmp     value_reject
endproc

; question_note_test: remember the option at hand, if a column's text may be a test.
;   in:    rsi = the text; rdx = its size; these and rdi are kept
proc question_note_test
    save    rdi, rsi, rdx
    invoke  formula_scan, rsi, &[rsi + rdx]
    mov     rcx, [options_current]
    test    eax, eax
    jnz     .note
    cmp     qword [question_test_option], 0
    jne     .done
.note:
    mov     [question_test_option], rcx
.done:
    restore
    ret
endproc

; question_next_piece: measure the first piece of a list. A comma does not end it within ${a,b}, within
; quotes after an operator, or within a pattern's brackets or braces.
;   in:  rdi = string, which is kept
;   out: rax = the bytes before the comma that does, or before its end
proc question_next_piece
    alias   cursor,     rax
    alias   in_pattern, r8
    alias   recent,     r9              ; the last bytes that are no blanks, the latest lowest
    save    start=rdi
    mov     cursor, start
    xor     in_pattern.d, in_pattern.d
    xor     recent.d, recent.d
.next_byte:
    movzx   esi, byte [cursor]
    test    esi, esi
    jz      .done
    cmp     esi, ','
    je      .done
    cmp     esi, '{'
    je      .brace
    cmp     esi, QUOTE
    je      .quote
    cmp     esi, "'"
    je      .quote
.plain:
    mov     rdi, cursor
    inc     cursor
    cmp     byte [rdi], ' '
    je      .next_byte
    shl     recent.d, 8
    mov     recent.b, [rdi]
    test    in_pattern, in_pattern
    jnz     .piece
    cmp     recent.w, "~="
    sete    in_pattern.b
    jmp     .next_byte
.piece:
    call    operator_pass_piece
    jmp     .next_byte
.done:
    sub     rax, start
    mov     rdi, start
    restore
    ret

.brace:
    mov     esi, '}'
    cmp     recent.b, '$'
    je      .enclosed
    test    in_pattern, in_pattern
    jnz     .enclosed
    jmp     .plain
.quote:
    cmp     recent.b, '~'
    je      .enclosed
    lea     ecx, [recent - '<']             ; the bytes < = > are neighbours
    cmp     cl, '>' - '<'
    ja      .plain
.enclosed:
    mov     rdx, cursor
.seek_end:
    inc     rdx
    cmp     byte [rdx], 0
    je      .plain
    cmp     [rdx], sil
    jne     .seek_end
    lea     cursor, [rdx + 1]
    xor     recent.d, recent.d
    jmp     .next_byte
endproc

; question_take_keys: handle -k. A further -k adds to the list.
;   in: rdi = value
proc question_take_keys
    save    whole=rdi, cursor=rdi

    note_row_option
    mov     byte [the_plan + plan.chose_layout], 1
    invoke  text_equals, rdi, "none"
    je      .none
    cmp     byte [question_chose_keys], 0
    jne     .next_column
    mov     qword [the_plan + plan.key_count], 0
.next_column:
    cmp     qword [the_plan + plan.key_count], MAX_KEY_COLUMNS
    je      .too_many
    invoke  question_next_piece, cursor
    mov     rsi, cursor
    mov     rdx, rax
    lea     cursor, [cursor + rax + 1]
    imul    rax, [the_plan + plan.key_count], term_size
    lea     rdi, [the_plan + plan.keys]
    add     rdi, rax
    invoke  question_read_term, rdi, rsi, rdx, whole
    inc     qword [the_plan + plan.key_count]
    cmp     byte [cursor - 1], 0
    jne     .next_column
.done:
    mov     byte [question_chose_keys], 1
    restore
    ret

.none:
    mov     qword [the_plan + plan.key_count], 0
    jmp     .done
.too_many:
    invoke  error_usage, "a key has at most %u columns", MAX_KEY_COLUMNS
endproc

; question_add_value: take room for one more value_argument.
;   out:   rax = it
;   fails: with a usage error
proc question_add_value
    mov     rcx, [question_value_count]
    cmp     rcx, MAX_VALUE_ARGUMENTS
    je      .too_many
    inc     qword [question_value_count]
    imul    ecx, value_argument_size
    lea     rax, [question_values]
    add     rax, rcx
    ret

.too_many:
    pass    "a question uses at most %u columns", MAX_PICKS
    jmp     error_usage
endproc

; question_take_values: handle -v. A further -v adds to the list.
;   in: rdi = value
proc question_take_values
    save    whole=rdi, cursor=rdi, argument

    note_row_option
    mov     byte [the_plan + plan.chose_layout], 1
    call    question_add_value
    mov     argument, rax
    call    question_next_piece
    cmp     byte [whole + rax], 0
    je      .one_column

    call    text_length
    invoke  term_read, argument, whole, rax
    invoke  term_as_name, argument
.next_piece:
    invoke  question_next_piece, cursor
    push    rax
    call    question_add_value
    mov     rdi, rax
    mov     rsi, cursor
    pop     rdx
    lea     cursor, [cursor + rdx + 1]
    inc     qword [argument + value_argument.pieces]
    call    question_note_test
    call    formula_read
    test    eax, eax
    js      .only_a_name
    or      [the_plan + plan.header], al
    cmp     byte [cursor - 1], 0
    jne     .next_piece
    restore
    ret

    ; A text such as "a," is no list.
.only_a_name:
    xor     eax, eax
    xchg    rax, [argument + value_argument.pieces]
    sub     [question_value_count], rax
    mov     byte [the_plan + plan.header], 1
    restore
    ret

.one_column:
    pass    argument, whole, rax, whole
    restore
    jmp     question_read_term
endproc
