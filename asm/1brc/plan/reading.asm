; The handlers of the options that say how quotes, values and logs are read.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/text.inc"
%include "1brc/value/time.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/options.inc"
%include "1brc/plan/title.inc"

switch  thousands, note_row_option
switch  ragged, note_row_option
switch  as_is

; plan_take_log: handle --log, which is --from=log.
proc plan_take_log
    lea_string rdi, "log"
    jmp     plan_take_from
endproc

; plan_take_from: handle --from. The table of formats knows the names.
;   in:    rdi = value
proc plan_take_from
    note_row_option
    mov     [the_plan + plan.from], rdi
    mov     [the_plan + plan.from_option], rax
    ret
endproc

; plan_take_quotes: handle --quotes.
;   in:    rdi = value
;   fails: with a usage error
proc plan_take_quotes
    note_row_option
    lea_string rsi, QUOTES_NAMES
    call    value_choice
    mov     [the_plan + plan.quotes], al
    ; In the challenge's format quotes are text, so any other style rules it out.
    cmp     eax, QUOTES_NONE
    setne   al
    or      [the_plan + plan.chose_layout], al
    ret
endproc

; plan_take_missing: handle --missing, which implies --skip-missing.
;   in:    rdi = value
;   fails: with a usage error
proc plan_take_missing
    note_row_option
    mov     byte [the_plan + plan.skip_missing], 1
    call    text_length
    invoke  name_trim, rdi, rax
    cmp     qword [the_plan + plan.notation + notation.spelling_count], MAX_SPELLINGS
    je      .too_many
    pass    &[the_plan + plan.notation], rax, rdx
    jmp     notation_add_missing

.too_many:
    pass    "--missing can be given at most %u times", MAX_SPELLINGS
    jmp     error_usage
endproc

; plan_take_dates: handle --dates. An order takes the place of an earlier one.
;   in:    rdi = value
;   fails: with a usage error
proc plan_take_dates
    note_row_option
    lea_string rsi, DATES_NAMES
    call    value_choice
    xor     ecx, ecx
    bts     ecx, eax
    cmp     ecx, DATES_UNIX
    je      .add
    and     byte [the_plan + plan.dates], DATES_UNIX
.add:
    or      [the_plan + plan.dates], cl
    ret
endproc

; plan_take_zone: handle --zone.
;   in:    rdi = value
;   fails: with a usage error
proc plan_take_zone
    note_row_option
    call    text_length
    invoke  title_join, rdi, rax, rdx, 0
    mov     [the_plan + plan.zone_name], rax
    invoke  text_equals, rax, "utc"
    je      .utc
    invoke  time_parse_zone, rdi, &[rdi + rdx]
    cmp     eax, OFFSET_NAMED
    jge     .reject
    cdqe
    mov     [the_plan + plan.zone], rax
    ret

.utc:
    mov     qword [the_plan + plan.zone], 0
    ret
.reject:
    pass    [the_plan + plan.zone_name], "UTC, or an offset such as +01:00"
    jmp     value_reject
endproc
