; Which tests of -w compare numbers. That depends on their texts alone, so it is
; decided once, before any file is read. A spelling of --missing is a number like
; any other here: `--missing=-999 -w 'depth>-999'` compares by value.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/plan/question.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/parse/layout.inc"
%include "1brc/parse/number.inc"

variable bounds_layout, layout_size

; bounds_read: read the text of each test as a number, if it is one.
;   fails: with a usage error, if a text that looks like a number would be ordered by its bytes
proc bounds_read
    alias   check, rbx
    alias   left,  rbp
    save    check, left

    mov     al, [the_plan + plan.decimal_comma]
    mov     [bounds_layout + layout.decimal_comma], al
    mov     al, [the_plan + plan.thousands]
    mov     [bounds_layout + layout.thousands], al
    lea     check, [filter_tests + typed_test.condition - typed_test_size]
    mov     left, [filter_count]
.next_test:
    add     check, typed_test_size
    dec     left
    js      .done
    mov     rdi, [check + condition.text]
    mov     rsi, [check + condition.text_size]
    add     rsi, rdi
    lea     rdx, [bounds_layout]
    call    number_parse_literal
    test    ecx, ecx
    jnz     .no_number
    mov     qword [check + condition.is_number], 1
    mov     [check + condition.value], rax
    mov     [check + condition.value + 8], rdx
    jmp     .next_test

.no_number:
    test    byte [check + condition.outcomes], OUTCOME_LESS | OUTCOME_GREATER
    jpe     .next_test                  ; neither or both: the test does not order
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    je      .next_test
    lea_string rdi, "-w: '%q' is an ambiguous number; write it without thousands separators"
    cmp     ecx, PROBLEM_TOO_LARGE
    jne     .refuse
    lea_string rdi, "-w: '%q' has more digits before its point than a value may have"
.refuse:
    mov     rsi, [check + condition.text]
    jmp     error_usage
.done:
    restore
    ret
endproc
