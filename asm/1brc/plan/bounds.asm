; Whether a test's bound is a number, a time or a text. That depends on the bound alone, so it
; is decided once, before any file is read. A spelling of --missing is a number like any other
; here: `--missing=-999 -w 'depth>-999'` compares by value.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/value/numeral.inc"
%include "1brc/value/problem.inc"
%include "1brc/value/time.inc"
%include "1brc/pattern/pattern.inc"
%include "1brc/plan/interval.inc"
%include "1brc/plan/question.inc"
%include "1brc/plan/options.inc"

; A number of four digits is also a year if it is one of these.
FIRST_YEAR equ 1900
YEARS      equ 200

; bounds_read: decide for each test.
;   fails: with a usage error, if fields would be ordered by a text whose order is in doubt
proc bounds_read
    save    check, left
    lea     check, [filter_tests - condition_size]
    mov     left, [filter_count]
.next_test:
    add     check, condition_size
    dec     left
    js      .done
    cmp     byte [check + condition.bound], BOUND_COLUMN
    je      .next_test
    cmp     byte [check + condition.is_quoted], 0
    jne     .text
    test    byte [check + condition.outcomes], OUTCOME_CONTAINS
    jnz     .text
    invoke  bounds_try_number, check
    invoke  bounds_try_time, check
    cmp     byte [check + condition.bound], BOUND_TEXT
    jne     .next_test
    test    byte [check + condition.outcomes], ORDERING
    jz      .text
    invoke  word_is_plain, [check + condition.text], [check + condition.text_size]
    test    eax, eax
    jnz     .next_test
    invoke  bounds_refuse, check

.text:
    invoke  bounds_note_foreign, check
    cmp     qword [check + condition.pattern], 1
    jne     .next_test
    invoke  pattern_compile, [check + condition.text], [check + condition.option], 0
    mov     [check + condition.pattern], rax
    jmp     .next_test
.done:
    restore
    ret
endproc

; bounds_try_number: make a test compare numbers, if its text is one.
;   in:    rdi = condition*
proc bounds_try_number
    save    self=rdi
    mov     rdi, [self + condition.text]
    mov     rsi, [self + condition.text_size]
    invoke  number_parse_literal, rdi, &[rdi + rsi], &[the_plan + plan.notation]
    cmp     ecx, PROBLEM_TOO_LARGE
    je      .too_large
    test    ecx, ecx
    jnz     .done
    and     r8d, NUMBER_DECIMALS
    cmp     r8d, WIDE_DECIMALS
    sete    [self + condition.is_rounded]
.has_value:
    mov     [self + condition.value], rax
    mov     [self + condition.value + 8], rdx
    test    byte [self + condition.outcomes], ORDERING
    jnz     .take
    invoke  numeral_is_padded, [self + condition.text], [self + condition.text_size]
    test    eax, eax
    jnz     .done
.take:
    mov     byte [self + condition.bound], BOUND_NUMBER
    lea     rdx, [self + condition.value]
    invoke  interval_make, &[self + condition.numbers], byte [self + condition.outcomes], rdx, rdx
.done:
    restore
    ret

    ; Any value that is beyond all others will do. Cells that are too large go by their texts.
.too_large:
    invoke  numeral_order, [self + condition.text], [self + condition.text_size], "0", 1, \
            &[the_plan + plan.notation]
    movsxd  rdx, eax
    shl     rdx, INTERVAL_BEYOND_BITS
    xor     eax, eax
    jmp     .has_value
endproc

; bounds_parse_time: read a test's text as a time.
;   in:    rdi = condition*; esi = a DATES; rdx = moment*
;   out:   eax = as time_parse
proc bounds_parse_time
    mov     rcx, rdx
    mov     edx, esi
    mov     rsi, [rdi + condition.text_size]
    mov     rdi, [rdi + condition.text]
    add     rsi, rdi
    jmp     time_parse
endproc

; bounds_try_time: make a test compare times, if its text is one. One that is a number too
; stays that, and is a time only for the cells that are.
;   in:    rdi = condition*
proc bounds_try_time
    save    self=rdi
    frame   moment_size
    invoke  bounds_parse_time, self, DATES_UNKNOWN, rsp
    cmp     eax, PROBLEM_NOT_A_TIME
    je      .done
    cmp     dword [rsp + moment.offset], OFFSET_NAMED
    je      .done
    cmp     byte [rsp + moment.is_number], 0
    jne     .number
    mov     byte [self + condition.bound], BOUND_TIME
.take:
    cmp     eax, PROBLEM_EITHER_ORDER
    sete    [self + condition.is_ambiguous]
    mov     byte [self + condition.is_time], 1
    mov     al, [rsp + moment.kind]
    mov     [self + condition.kind], al
    mov     al, [rsp + moment.orders]
    mov     [self + condition.orders], al
    cmp     dword [rsp + moment.offset], OFFSET_NONE
    setne   [self + condition.zones]
    invoke  bounds_take_period, self, DATES_DMY
    invoke  bounds_take_period, self, DATES_MDY
.done:
    restore
    ret

.number:
    cmp     byte [self + condition.bound], BOUND_NUMBER
    jne     .done
    cmp     byte [rsp + moment.grain], GRAIN_YEAR
    je      .year
    test    eax, eax
    jnz     .done
    cmp     qword [rsp + moment.seconds], 0
    jne     .take
    jmp     .done
.year:
    mov     ecx, [rsp + moment.fields + GRAIN_YEAR * 4]
    sub     ecx, FIRST_YEAR
    cmp     ecx, YEARS
    jb      .take
    jmp     .done
endproc

; bounds_take_period: make a test's interval of times, for one order of day and month. One with
; an offset is moved to the zone of --zone, or else to UTC, as the cells will be.
;   in:    rdi = condition*; esi = DATES_DMY or DATES_MDY
proc bounds_take_period
    save    self=rdi, order=esi, shift
    frame   moment_size + 2 * WIDE_SIZE
    %define first rsp + moment_size
    %define last  first + WIDE_SIZE
    invoke  bounds_parse_time, self, order.d, rsp
    xor     shift.d, shift.d
    cmp     byte [self + condition.zones], ZONES_CLOCKS
    je      .has_shift
    mov     eax, [the_plan + plan.zone]
    sub     eax, [rsp + moment.offset]
    movsxd  shift, eax
.has_shift:
    add     [rsp + moment.seconds], shift
    invoke  time_value, rsp
    mov     [first], rax
    mov     [first + 8], rdx
    call    time_advance                ; months and years have no offset, and so no shift
    invoke  time_value, rsp
    sub     rax, 1
    sbb     rdx, 0
    mov     [last], rax
    mov     [last + 8], rdx
    imul    eax, order.d, interval_size
    invoke  interval_make, &[self + condition.times + rax - DATES_DMY * interval_size], \
            byte [self + condition.outcomes], &[first], &[last]
    restore
    ret
    %undef  first
    %undef  last
endproc

; bounds_note_foreign: note if a test's text is UTF-8 beyond ASCII.
;   in:    rdi = condition*
proc bounds_note_foreign
    save    self=rdi
    invoke  word_encoding, [self + condition.text], [self + condition.text_size]
    cmp     eax, WORD_UTF8
    sete    [self + condition.is_foreign]
    restore
    ret
endproc

; bounds_refuse: end with a usage error about a text that fields cannot be ordered by.
;   in:    rdi = condition*
proc bounds_refuse
    save    text, limit, option
    mov     option, [rdi + condition.option]
    mov     text, [rdi + condition.text]
    mov     limit, [rdi + condition.text_size]
    add     limit, text
    lea_string rdi, "%s: a number, a time or a text must follow <, <=, > and >="
    cmp     text, limit
    je      .refuse
    invoke  number_parse_literal, text, limit, &[the_plan + plan.notation]
    lea_string rdi, "%s: '%q' is an ambiguous number; write it without thousands separators"
    cmp     ecx, PROBLEM_AMBIGUOUS_COMMA
    je      .refuse
    cmp     ecx, PROBLEM_AMBIGUOUS_POINT
    je      .refuse

    ; Such as 2.5 where points mark thousands, or 1 000 without --thousands.
    invoke  style_find, text, limit
    lea_string rdi, "%s: '%q' is a number in another style than --decimal-comma and ", \
                    "--thousands say; write it as the values are written"
    cmp     eax, STYLES
    jne     .refuse
    lea_string rdi, "%s: '%q' is no number, no time and no word, so it gives no order ", \
                    "(write a number without its unit, a duration in seconds, ", \
                    "a time like 2026-01-31T23:59+01:00, and arithmetic like $cost*2; ", \
                    "a text in quotes is compared by its bytes)"
.refuse:
    invoke  error_usage, rdi, option, text
endproc
