; The handler of -w. It cuts the argument into tests, and reads the columns of each.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/plan/filter_cut.inc"
%include "1brc/plan/formula.inc"
%include "1brc/plan/operator.inc"
%include "1brc/plan/options.inc"
%include "1brc/plan/question.inc"
%include "1brc/plan/title.inc"

variable filter_tests, MAX_TESTS * condition_size
variable filter_count, 8

; filter_is_sum: tell whether a right side is arithmetic as it stands, as $3*2, ${a}*2 and 2*$a are.
; $5-$10 is a range of prices, unless the operator orders or the left side has no name either.
;   in:    rdi = condition*, with .typed; rsi = the end of its operator
;   out:   eax = 1 or 0
proc filter_is_sum
    save    self=rdi, after=rsi, text
    mov     text, [self + condition.typed]
    xor     eax, eax
    test    byte [self + condition.outcomes], OUTCOME_CONTAINS
    jnz     .done
    cmp     byte [text], '$'
    jne     .parse
    cmp     byte [text + 1], '{'
    je      .parse
    cmp     byte [text + 1], '9'
    ja      .done
    test    byte [self + condition.outcomes], ORDERING
    jnz     .parse
    invoke  formula_uses, self, 0
    test    eax, USES_NAME
    mov     eax, 0
    jnz     .done
.parse:
    invoke  filter_end_bare, after, 0
    sub     rdi, text
    mov     rax, rdi
    invoke  formula_is_sum, text, rax
.done:
    restore
    ret
endproc

; filter_check_brackets: refuse a bracket that opens a test's column, and closes only after that.
;   in:    rdi = condition*, whose term lies in a string; rsi = the whole argument
;   fails: with a usage error
proc filter_check_brackets
    mov     rax, [rdi + term.name]
    cmp     byte [rax], '('
    jne     .done
.next_byte:
    inc     rax
    cmp     byte [rax], 0
    je      .done
    cmp     byte [rax], ')'
    jne     .next_byte
    sub     rax, [rdi + term.name]
    cmp     rax, [rdi + term.name_size]
    jae     .refuse
.done:
    ret

.refuse:
    mov     rdx, rsi
    mov     rsi, [rdi + condition.option]
    lea_string rdi, "%s: brackets do not group the tests in '%q' ('and' binds tighter than 'or', and ", \
                    "every -w must hold: for (a or b) and c, write -w 'a or b' -w c)"
    jmp     error_usage
endproc

; filter_take_test: handle -w.
;   in:    rdi = value
;   fails: with a usage error
proc filter_take_test
    lea_string rsi, "-w"
    jmp     filter_add_tests
endproc

; filter_add_tests: add the tests of a text.
;   in:    rdi = that string; rsi = their condition.option
;   fails: with a usage error
proc filter_add_tests
    save    whole=rdi, cursor=rdi, option=rsi, self, after, known
    note_row_option
.next_test:
    mov     rax, [filter_count]
    cmp     rax, MAX_TESTS
    je      .too_many
    inc     qword [filter_count]
    imul    eax, condition_size
    lea     self, [filter_tests]
    add     self, rax
    mov     [self + condition.option], option

    invoke  operator_find, cursor
    lea_string rsi, "a column, one of = != < <= > >= ~ !~ =~ !=~, and a text"
    test    rax, rax
    jz      .reject
    mov     after, rdx
    mov     known, rcx
    cmp     byte [known + operator.is_pattern], 0
    jne     .read_sides

    ; Read as = and the text ">1", a=>1 would match no row. So no sign may follow.
    ; The bytes < = > are neighbours.
    lea_string rsi, "one of = != < <= > >= ~ !~ =~ !=~ (put quotes around a text that starts like one)"
    movzx   ecx, byte [after]
    cmp     ecx, '~'
    je      .reject
    sub     ecx, '<'
    cmp     ecx, '>' - '<'
    jbe     .reject

.read_sides:
    sub     rax, cursor
    invoke  question_read_term, &[self + condition.term], cursor, rax, whole
    invoke  filter_check_brackets, self, whole
    invoke  filter_cut_right, self, after, known, &[filter_is_sum]
    mov     cursor, rax
    cmp     byte [self + condition.bound], BOUND_COLUMN
    jne     .keep_text
    invoke  question_read_term, &[self + condition.other], [self + condition.text], \
            [self + condition.text_size], whole
.keep_text:
    invoke  title_join, [self + condition.text], [self + condition.text_size], rdx, 0
    mov     [self + condition.text], rax
    cmp     byte [self + condition.join], JOIN_NONE
    jne     .next_test
    restore
    ret

.reject:
    invoke  value_reject, whole, rsi
.too_many:
    invoke  error_usage, "a question has at most %u tests", MAX_TESTS
endproc
