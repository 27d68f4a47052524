; What a file's first rows show of the picks that the question asks about: whether one holds
; numbers or times, whether those have offsets, and whether the day or the month comes first.
; A pick's first values decide. Only for the order does the walk go on through the preview.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/value/time.inc"
%include "1brc/value/unit.inc"
%include "1brc/plan/term.inc"
%include "1brc/row/facts.inc"
%include "1brc/row/unmatched.inc"
%include "1brc/steps/block.inc"
%include "1brc/preview/preview.inc"
%include "1brc/detect/detect.inc"

FIRST_VALUES equ 16

; A longer field is no time, and is a sample as it stands.
LONGEST_REWRITTEN equ 128

struc contents
    .preview: resb preview_size
    .pick:    resq 1
    .asks:    resq 1    ; its ASKS bits
    .values:  resq 1    ; that are not missing
    .numbers: resq 1
    .times:   resq 1
    .codes:   resq 1    ; of two capitals, among the first values
    .packed:  resq 1    ; numbers like 20260131, likewise
    .shown:   resq 1
    .moment:  resb moment_size
    .text:    resb 8 + LONGEST_REWRITTEN + REWRITE_PADDING
endstruc

variable contents_answered, 4           ; the ASKS bits that only the first file is asked

; contents_survey: fill in layout.shown.
;   in:    rdi = lookahead*, with its picks bound and the cursor at the first row of data
;   fails: with a message, if a bound's date could be two
proc contents_survey
    save    file=rdi, pick, wanted
    frame   contents_size

    ; No other file is recognised before the first that has a row is done.
    mov     eax, ASKS_SAMPLES
    xchg    eax, [contents_answered]
    not     eax
    mov     wanted.d, eax

    mov     pick, [file + layout.pick_count]
.next_pick:
    dec     pick
    js      .surveyed
    element rax, picks, term, pick
    mov     eax, [rax + term.needs]
    and     eax, wanted.d
    jz      .store
    mov     [rsp + contents.pick], pick
    mov     [rsp + contents.asks], rax
    invoke  contents_walk, rsp, file
.store:
    mov     [file + layout.shown + pick], al
    jmp     .next_pick

.surveyed:
    invoke  contents_check_texts, rsp, file
    pass    file
    restore
    jmp     contents_check_bounds
endproc

; contents_walk: look at one pick.
;   in:    rdi = contents*, with .pick and .asks; rsi = lookahead*
;   out:   eax = its SHOWN bits
proc contents_walk
    save    self=rdi, file=rsi, shown
    xor     eax, eax
    mov     ecx, (contents.moment - contents.values) / 8
    add     rdi, contents.values
    rep     stosq
    invoke  preview_prepare, file, 0
    invoke  preview_begin, self, file, [file + lookahead.cursor], ALL_ROWS
    invoke  preview_walk, self, &[contents_visit], self

    mov     eax, FIRST_VALUES
    cmp     rax, [self + contents.values]
    cmova   rax, [self + contents.values]
    imul    ecx, [self + contents.packed], 2
    cmp     ecx, eax
    setae   dl
    seta    cl
    add     dl, cl                      ; a PACKED
    mov     rcx, [self + contents.pick]
    mov     [file + layout.packed + rcx], dl
    cmp     rax, 1
    adc     eax, 0                      ; without any value there are no codes
    cmp     rax, [self + contents.codes]
    mov     rax, [self + contents.pick]
    sete    [file + layout.has_codes + rax]

    mov     shown, [self + contents.shown]
    mov     eax, SHOWN_TIMES
    mov     rcx, [self + contents.numbers]
    cmp     rcx, [self + contents.times]
    jb      .has_form
    mov     eax, SHOWN_NUMBERS
    test    rcx, rcx
    jnz     .has_form
    mov     eax, SHOWN_WORDS
    cmp     [self + contents.values], rcx
    jne     .has_form
    mov     eax, SHOWN_OFFSETS          ; where there is no value yet, any may come
.has_form:
    or      shown.d, eax
    mov     rax, [self + contents.pick]
    element rcx, picks, term, rax
    cmp     qword [rcx + term.number], WHOLE_LINE
    je      .shows_offset
    mov     rax, [file + layout.positions + rax * 8]
    inc     rax
    jz      .shows_offset
    cmp     rax, [file + layout.offset_hider]
    jne     .shows_offset
    or      shown.d, SHOWN_HIDDEN | SHOWN_OFFSETS
.shows_offset:
    cmp     qword [the_plan + plan.zone_name], 0
    je      .done
    or      shown.d, SHOWN_OFFSETS
.done:
    mov     eax, shown.d
    restore
    ret
endproc

; contents_visit: look at a row's field.
;   in:    rdi = contents*
;   out:   eax = 1 if no further row is needed, else 0
proc contents_visit
    save    self=rdi, file, start, limit
    xor     eax, eax
    cmp     [self + preview.problem], rax
    jne     .done
    mov     file, [self + preview.file]
    imul    rdi, [self + contents.pick], field_size
    lea     rdi, [self + preview.row + row.picks + rdi]
    mov     start, [rdi + field.start]
    mov     limit, [rdi + field.end]
    test    byte [rdi + field.flags], FIELD_REWRITE
    jz      .has_text
    lea     rax, [start + LONGEST_REWRITTEN]
    cmp     limit, rax
    ja      .has_text
    lea     start, [self + contents.text + 8]
    invoke  [file + format.rewrite], rdi, start
    lea     limit, [start + rax]
.has_text:
    invoke  number_parse, start, limit, file
    xor     eax, eax
    cmp     ecx, PROBLEM_MISSING
    je      .done
    inc     qword [self + contents.values]
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    jne     .number
    invoke  unit_parse, start, limit, file
    cmp     ecx, PROBLEM_NOT_A_NUMBER
    je      .no_number
.number:
    inc     qword [self + contents.numbers]
    invoke  contents_try_packed, self, start, limit
    jmp     .sample
.no_number:
    invoke  contents_try_time, self, start, limit
    cmp     qword [self + contents.values], FIRST_VALUES
    ja      .sample
    mov     rsi, limit
    sub     rsi, start
    invoke  codes_is_one, start, rsi
    add     [self + contents.codes], rax
.sample:
    test    byte [self + contents.asks], ASKS_SAMPLES
    jz      .decide
    sub     limit, start
    invoke  unmatched_sample, [self + contents.pick], start, limit

.decide:
    xor     eax, eax
    cmp     qword [self + contents.values], FIRST_VALUES
    jb      .done
    test    byte [self + contents.asks], ASKS_ORDER
    jz      .enough
    mov     ecx, [self + contents.shown]
    or      cl, [the_plan + plan.dates]
    test    ecx, SHOWN_ORDER
    jnz     .enough
    test    ecx, SHOWN_EITHER
    jnz     .done
    mov     rcx, [self + contents.numbers]
    or      rcx, [self + contents.times]
    jz      .done
.enough:
    inc     eax
.done:
    restore
    ret
endproc

; contents_try_packed: count a number among the first values, if it is like 20260131.
;   in:    rdi = contents*; rsi = start, rdx = end
proc contents_try_packed
    save    self=rdi
    cmp     qword [self + contents.values], FIRST_VALUES
    ja      .done
    invoke  time_parse, rsi, rdx, byte [the_plan + plan.dates], &[self + contents.moment]
    test    eax, eax
    jnz     .done
    cmp     dword [self + contents.moment + moment.offset], OFFSET_NONE
    jne     .done
    inc     qword [self + contents.packed]
.done:
    restore
    ret
endproc

; contents_try_time: note what a text shows, if it is a time.
;   in:    rdi = contents*; rsi = start, rdx = end
proc contents_try_time
    save    self=rdi
    invoke  time_parse, rsi, rdx, DATES_UNKNOWN, &[self + contents.moment]
    cmp     eax, PROBLEM_NOT_A_TIME
    je      .done
    cmp     byte [self + contents.moment + moment.is_number], 0
    jne     .done
    inc     qword [self + contents.times]
    cmp     dword [self + contents.moment + moment.offset], OFFSET_NAMED
    jg      .order
    or      byte [self + contents.shown], SHOWN_OFFSETS
.order:
    mov     al, [self + contents.moment + moment.orders]
    cmp     al, DATES_DMY | DATES_MDY
    jne     .one_order
    or      byte [self + contents.shown], SHOWN_EITHER
    jmp     .done
.one_order:
    mov     cl, [self + contents.shown]
    or      cl, [the_plan + plan.dates]
    test    cl, SHOWN_ORDER
    jnz     .done
    or      [self + contents.shown], al
.done:
    restore
    ret
endproc

; contents_check_texts: look at the picks that tests order by a text. A bare word gives numbers and
; times no order, though their bytes would have one.
;   in:    rdi = contents*; rsi = lookahead*
;   fails: with a message, if most of such a pick's first values are numbers or times
proc contents_check_texts
    save    self=rdi, file=rsi, index, check
    mov     index, [the_plan + plan.test_count]
.next_test:
    dec     index
    js      .done
    element check, tests, condition, index
    cmp     byte [check + condition.bound], BOUND_TEXT
    jne     .next_test
    test    byte [check + condition.outcomes], ORDERING
    jz      .next_test
    mov     rax, [check + term.pick]
    mov     [self + contents.pick], rax
    mov     qword [self + contents.asks], 0
    invoke  contents_walk, self, file
    cmp     byte [check + condition.is_quoted], 0
    jne     .next_test
    mov     rcx, [self + contents.numbers]
    add     rcx, [self + contents.times]
    add     rcx, rcx
    cmp     rcx, [self + contents.values]
    jbe     .next_test

    lea_string r8, "numbers"
    lea_string rcx, "times"
    test    eax, SHOWN_TIMES
    cmovz   rcx, r8
    lea_string rdi, "%q: %s: the word '%q' cannot be ordered against a column of %s (write a number, ", \
                    "or a time like 2026-01-31T23:59; a text in quotes is compared by its bytes)"
    invoke  error_fatal, rdi, [file + layout.name], [check + condition.option], \
            [check + condition.text], rcx
.done:
    restore
    ret
endproc

; contents_order: find the order that a test's bound has in a file.
;   in:    rdi = layout*; rsi = condition*
;   out:   eax = DATES_DMY or DATES_MDY; or 0, and then the zero flag is set; ecx = the SHOWN bits
;   keeps: all else
proc contents_order
    mov     rax, [rsi + term.pick]
    movzx   ecx, byte [rdi + layout.shown + rax]
    mov     eax, ecx
    or      al, [the_plan + plan.dates]
    and     eax, SHOWN_ORDER
    ret
endproc

; contents_check_bounds: refuse a bound like 01/02/2026, unless its order is known, the file has
; no rows, or it is only to equal dates that are written like it.
;   in:    rdi = lookahead*
;   fails: with a message
proc contents_check_bounds
    alias   file,  rdi
    alias   check, rsi
    mov     rdx, [the_plan + plan.test_count]
.next_test:
    dec     rdx
    js      .done
    element check, tests, condition, rdx
    cmp     byte [check + condition.is_ambiguous], 0
    je      .next_test
    call    contents_order
    jnz     .next_test
    mov     rax, [file + lookahead.cursor]
    cmp     rax, [file + lookahead.limit]
    je      .next_test
    test    byte [check + condition.outcomes], ORDERING
    jnz     .refuse
    test    ecx, SHOWN_EITHER
    jnz     .next_test
.refuse:
    mov     rdx, [check + condition.option]
    mov     rcx, [check + condition.text]
    mov     rsi, [file + layout.name]
    lea_string rdi, "%q: %s: in '%q' the day may be first, or the month, and the first rows do ", \
                    "not tell (--dates=dmy or --dates=mdy says which)"
    jmp     error_fatal
.done:
    ret
endproc

; contents_report: keep what a file has shown, where other files must agree with it.
;   in:    rdi = layout*
proc contents_report
    save    layout=rdi, index, order
    mov     index, [the_plan + plan.test_count]
.next_test:
    dec     index
    js      .subjects
    element rsi, tests, condition, index
    cmp     byte [rsi + condition.is_ambiguous], 0
    je      .next_test
    invoke  contents_order, layout, rsi
    jz      .next_test
    mov     order.d, eax
    invoke  facts_of_pick, [rsi + term.pick]
    invoke  facts_add, rax, FACT_ORDER, order, order
    jmp     .next_test

.subjects:
    mov     index, [the_plan + plan.number_count]
.next_subject:
    dec     index
    js      .done
    element rax, subjects, term, index
    cmp     qword [rax + term.step], STEP_NONE
    jne     .next_subject
    element rcx, picks, term, [rax + term.pick]
    test    byte [rcx + term.needs], ASKS_FORM
    jz      .next_subject
    mov     rax, [rax + term.pick]
    test    byte [layout + layout.shown + rax], SHOWN_NUMBERS
    jz      .next_subject
    invoke  facts_of_subject, index
    invoke  facts_add, rax, FACT_KIND, TIME_NONE, TIME_NONE
    jmp     .next_subject
.done:
    restore
    ret
endproc
