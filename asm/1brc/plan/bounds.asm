; Which tests of -w compare numbers. That depends on their texts alone, so it is
; decided once, before any file is read. A spelling of --missing is a number like
; any other here: `--missing=-999 -w 'depth>-999'` compares by value.
;
; A test orders fields if exactly one of OUTCOME_LESS and OUTCOME_GREATER passes it,
; so the parity of those two bits tells.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/value/number.inc"
%include "1brc/value/problem.inc"
%include "1brc/plan/question.inc"
%include "1brc/plan/options.inc"

; bounds_holds_test: tell whether a text has a further test in it, as "Oslo and units>1" has.
;   in:    rsi = string, which is padded
;   out:   eax = 1 or 0
;   keeps: all but rax, rcx and rdx
proc bounds_holds_test
    alias   cursor, rdx

    lea     cursor, [rsi - 1]
    xor     eax, eax
.seek_conjunction:
    inc     cursor
    mov     ecx, [cursor]
    test    cl, cl
    jz      .done
    cmp     cx, "&&"
    je      .seek_sign
    cmp     cx, "||"
    je      .seek_sign
    cmp     cl, ' '
    jne     .seek_conjunction
    or      ecx, LOWER_CASE_BIT * 0x01010101
    cmp     ecx, " or "
    je      .seek_sign
    cmp     ecx, " and"
    jne     .seek_conjunction
    cmp     byte [cursor + 4], ' '
    jne     .seek_conjunction

.seek_sign:
    inc     cursor
    movzx   ecx, byte [cursor]
    test    ecx, ecx
    jz      .done
    cmp     ecx, '~'
    je      .found
    sub     ecx, '<'            ; the bytes < = > are neighbours
    cmp     ecx, '>' - '<'
    ja      .seek_sign
.found:
    inc     eax
.done:
    ret
endproc

; bounds_notice: point out a text that is probably not meant as it will be taken: one with
; a further test, one in quotes, or one that orders fields and is a number with a unit, such
; as 10K or $20.
;   in: rdi = the condition* of a text that is no number
proc bounds_notice
    alias   cursor, rdx

    invoke  bounds_holds_test, rdi, [rdi + condition.text]
    test    eax, eax
    jnz     .two_tests
    mov     rcx, [rdi + condition.text_size]
    mov     al, [rsi]
    cmp     al, '"'
    je      .opens_quote
    cmp     al, "'"
    je      .opens_quote
    test    byte [rdi + condition.outcomes], OUTCOME_LESS | OUTCOME_GREATER
    jpe     .done

    cmp     al, '$'
    je      .unit
    mov     cursor, rsi
    cmp     al, '-'
    jne     .first_digit
    inc     cursor
.first_digit:
    mov     al, [cursor]
    sub     al, '0'
    cmp     al, 9
    ja      .done
.next_digit:
    inc     cursor
    mov     al, [cursor]
    cmp     al, '.'
    je      .next_digit
    lea     ecx, [rax - '0']
    cmp     cl, 9
    jbe     .next_digit
    ; Dates, times and versions go on with one of these, or end here.
    cmp     al, '-'
    je      .done
    cmp     al, '/'
    je      .done
    cmp     al, ':'
    je      .done
    test    al, al
    jz      .done
.unit:
    lea_string rdi, "-w: '%q' is not a number, so fields are compared with it as texts ", \
                    "(a number has no unit, and each test needs a -w of its own)"
    jmp     error_print

.two_tests:
    lea_string rdi, "-w: all of '%q' is taken as one text (each test needs a -w of its own; ", \
                    "all must hold, but several = on one column mean any of them)"
    jmp     error_print

.opens_quote:
    cmp     rcx, 2
    jb      .done
    cmp     al, [rsi + rcx - 1]
    jne     .done
    lea_string rdi, "-w: the quotes in %q are taken as part of the text"
    jmp     error_print
.done:
    ret
endproc

; bounds_take_number: make a test compare numbers.
;   in:    rdi = condition*; rdx:rsi = the wide value of its text
proc bounds_take_number
    mov     qword [rdi + condition.type], TYPE_NUMBER
    mov     [rdi + condition.value], rsi
    mov     [rdi + condition.value + 8], rdx
    mov     rcx, NARROW_REACH
    lea     rax, [rdx + rcx]
    add     rcx, rcx
    cmp     rax, rcx
    ja      .beyond

    ; The division rounds towards 0, so the remainder's sign tells on which side the value lies.
    mov     rax, rsi
    mov     rcx, WIDEN_FACTOR
    idiv    rcx
.divided:
    mov     rcx, rdx
    sar     rcx, 63
    add     rcx, rax
    mov     [rdi + condition.floor], rcx
    neg     rdx
    shr     rdx, 63
    add     rax, rdx
    mov     [rdi + condition.ceiling], rax
    ret

    ; No narrow value is the least or the greatest integer.
.beyond:
    mov     rax, rdx
    sar     rax, 63
    not     rax
    btc     rax, 63
    xor     edx, edx
    jmp     .divided
endproc

; bounds_read: read the text of each test as a number, if it is one.
;   fails: with a usage error, if fields would be ordered by an empty text, or by one that
;          looks like a number and has no exact value
proc bounds_read
    save    check, left

    lea     check, [filter_tests - condition_size]
    mov     left, [filter_count]
.next_test:
    add     check, condition_size
    dec     left
    js      .done
    mov     rdi, [check + condition.text]
    mov     rsi, [check + condition.text_size]
    add     rsi, rdi
    invoke  number_parse_literal, rdi, rsi, &[the_plan + plan.notation]
    test    ecx, ecx
    jnz     .no_number
    lea_string rdi, "-w: '%q' is too small, since only 18 decimals are kept"
    test    r8d, NUMBER_TINY
    jnz     .unreadable
    test    byte [check + condition.outcomes], OUTCOME_CONTAINS | OUTCOME_LACKS
    jnz     .next_test
    invoke  bounds_take_number, check, rax, rdx
    jmp     .next_test

.no_number:
    lea_string rdi, "-w: '%q' has more digits before its point than a value may have"
    cmp     ecx, PROBLEM_TOO_LARGE
    je      .unreadable
    lea_string rdi, "-w: '%q' is an ambiguous number; write it without thousands separators"
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    jne     .unreadable
    lea_string rdi, "-w: a number or a text must follow <, <=, > and >="
    cmp     qword [check + condition.text_size], 0
    je      .unreadable

    ; Such as 2.5 where points mark thousands, or 1 000 without --thousands.
    test    byte [check + condition.outcomes], OUTCOME_LESS | OUTCOME_GREATER
    jpe     .text
    mov     rdi, [check + condition.text]
    mov     rsi, [check + condition.text_size]
    add     rsi, rdi
    call    style_find
    lea_string rdi, "-w: '%q' is a number in another style than --decimal-comma and ", \
                    "--thousands say; write it as the values are written"
    cmp     eax, STYLES
    jne     .unreadable
.text:
    invoke  bounds_notice, check
    jmp     .next_test
.unreadable:
    test    byte [check + condition.outcomes], OUTCOME_LESS | OUTCOME_GREATER
    jpe     .next_test
    mov     rsi, [check + condition.text]
    jmp     error_usage
.done:
    restore
    ret
endproc
