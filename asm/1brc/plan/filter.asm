; The handler of -w: a column, an operator and a text. The first operator in the
; argument ends the column, so the text may hold any character.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/text.inc"
%include "1brc/plan/options.inc"
%include "1brc/plan/question.inc"
%include "1brc/plan/title.inc"

struc operator
    .text:     resb 2   ; the second byte is 0 in a short one
    .outcomes: resb 1
endstruc

section .rodata
; The long ones come first.
filter_operators:
    db      "!=", OUTCOME_LESS | OUTCOME_GREATER | OUTCOME_UNORDERED
    db      "<=", OUTCOME_LESS | OUTCOME_EQUAL
    db      ">=", OUTCOME_GREATER | OUTCOME_EQUAL
    db      "!~", OUTCOME_LACKS
    db      "=", 0, OUTCOME_EQUAL
    db      "<", 0, OUTCOME_LESS
    db      ">", 0, OUTCOME_GREATER
    db      "~", 0, OUTCOME_CONTAINS
    db      0

variable filter_tests, MAX_TESTS * condition_size
variable filter_count, 8

; filter_find_operator: find the first operator in a test.
;   in:    rdi = string
;   out:   rax = where it starts, rdx = where it ends, ecx = its outcomes
;   fails: with a usage error
proc filter_find_operator
    alias   cursor, rax
    alias   known,  rsi

    lea     cursor, [rdi - 1]
.next_byte:
    inc     cursor
    cmp     byte [cursor], 0
    je      .none
    lea     known, [filter_operators - operator_size]
.next_operator:
    add     known, operator_size
    mov     cl, [known + operator.text]
    test    cl, cl
    jz      .next_byte
    cmp     cl, [cursor]
    jne     .next_operator
    lea     rdx, [cursor + 1]
    mov     cl, [known + operator.text + 1]
    test    cl, cl
    jz      .found
    cmp     cl, [rdx]
    jne     .next_operator
    inc     rdx

    ; Read as = and the text ">1", a=>1 would match no row without a word. So no sign
    ; may follow. The bytes < = > are neighbours.
.found:
    movzx   ecx, byte [rdx]
    cmp     ecx, '~'
    je      .foreign
    sub     ecx, '<'
    cmp     ecx, '>' - '<'
    jbe     .foreign
    movzx   ecx, byte [known + operator.outcomes]
    ret

.none:
    lea_string rsi, "a column, one of = != < <= > >= ~ !~, and a text"
    jmp     value_reject
.foreign:
    lea_string rsi, "one of = != < <= > >= ~ !~ (put a blank before a text that starts like one)"
    jmp     value_reject
endproc

; filter_take_test: handle -w.
;   in:    rdi = value
;   fails: with a usage error
proc filter_take_test
    save    whole, self, text

    note_row_option
    mov     whole, rdi
    mov     rax, [filter_count]
    cmp     rax, MAX_TESTS
    je      .too_many
    inc     qword [filter_count]
    imul    eax, condition_size
    lea     self, [filter_tests]
    add     self, rax

    call    filter_find_operator
    mov     [self + condition.outcomes], rcx
    lea     text, [rdx - 1]
    lea     rdi, [self + condition.term]
    mov     rsi, whole
    mov     rdx, rax
    sub     rdx, whole
    invoke  question_read_term, rdi, rsi, rdx, whole

.skip_blank:
    inc     text
    cmp     byte [text], ' '
    je      .skip_blank
    cmp     byte [text], TAB
    je      .skip_blank
    invoke  text_length, text
    invoke  title_join, rdi, rax, rdx, 0
    mov     [self + condition.text], rax
    mov     [self + condition.text_size], rdx
    restore
    ret

.too_many:
    invoke  error_usage, "a question has at most %u tests", MAX_TESTS
endproc
