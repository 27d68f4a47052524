; The handlers of -e and --in, and what -e changes in the rest of the question.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/text.inc"
%include "1brc/pattern/pattern.inc"
%include "1brc/plan/figures.inc"
%include "1brc/plan/formula.inc"
%include "1brc/plan/groups.inc"
%include "1brc/plan/interpret.inc"
%include "1brc/plan/options.inc"
%include "1brc/plan/title.inc"

variable extract_source, term_size      ; of the last --in
variable extract_waits, 8               ; its value, until an -e has taken it
variable extract_count, 8

section .rodata
extract_line: db "0"
              times PLAN_PADDING db 0

; extract_take_source: handle --in.
;   in:    rdi = value
;   fails: with a usage error
proc extract_take_source
    note_row_option
    cmp     qword [extract_waits], 0
    jne     extract_refuse_source
    mov     [extract_waits], rdi
    call    text_length
    pass    &[extract_source], rdi, rax, rdi
    jmp     question_read_term
endproc

; extract_refuse_source: end with a usage error about an --in that no -e has taken.
proc extract_refuse_source
    invoke  error_usage, "--in=%q needs an -e after it", [extract_waits]
endproc

; extract_take_pattern: handle -e. It is compiled later, when the CPU's tier is known.
;   in:    rdi = value
;   fails: with a usage error
proc extract_take_pattern
    save    self
    note_row_option
    cmp     qword [extract_count], MAX_EXTRACTIONS
    je      .too_many
    element self, extractions, extraction, [extract_count]
    inc     qword [extract_count]
    mov     qword [extract_waits], 0
    call    text_length
    invoke  title_join, rdi, rax, rdx, 0
    mov     [self + extraction.text], rax
    invoke  term_copy, self, &[extract_source]
    cmp     qword [self + term.name], 0
    jne     .done

    ; With no name, it cannot be taken for a column that a header calls 0.
    lea     rax, [extract_line]
    mov     [self + term.name], rax
    mov     qword [self + term.number], WHOLE_LINE
.done:
    restore
    ret

.too_many:
    invoke  error_usage, "a question has at most %u patterns of -e", MAX_EXTRACTIONS
endproc

; groups_settle: compile the patterns, find their groups among the typed columns, and choose the
; default key and figure.
;   fails: with a usage error
proc groups_settle
    cmp     qword [extract_waits], 0
    jne     extract_refuse_source
    cmp     qword [extract_count], 0
    jne     .next_pattern
    ret

.next_pattern:
    element rdi, extractions, extraction, [groups_compiled]
    call    extract_compile
    mov     rax, [groups_compiled]
    cmp     rax, [extract_count]
    jb      .next_pattern

    ; The columns of --in are visited only from here on, since no later group may take their names.
    invoke  interpret_visit, &[interpret_no_heading], &[groups_find]
    cmp     byte [question_chose_keys], 0
    jne     .has_keys
    call    interpret_lacks_value
    test    rax, rax
    jnz     .no_value
    call    extract_choose_keys
.has_keys:
    mov     rax, [extract_count]
    mov     [the_plan + plan.extraction_count], rax
    call    interpret_asks_names
    or      al, [plan_said_header]
    mov     [the_plan + plan.header], al
    mov     rax, [question_value_count]
    or      rax, [items_count]
    jnz     .done
    pass    &[figures_count_alone]
    jmp     items_take_list
.done:
    ret

.no_value:
    lea_string rdi, "-a %Q: with -e, name the value's group or column, as in -a '%Q:\1'"
    invoke  error_usage, rdi, [rax + item.name], [rax + item.name_size], [rax + item.name], \
            [rax + item.name_size]
endproc

; extract_compile: compile the next pattern.
;   in:    rdi = extraction*
;   fails: with a usage error
proc extract_compile
    save    self=rdi, expected, name
    frame   term_size
    cmp     qword [groups_compiled], 0
    je      .compile
    call    groups_find
.compile:
    invoke  pattern_compile, [self + extraction.text], "-e", 1
    mov     [self + extraction.pattern], rax
    inc     qword [groups_compiled]

    ; Each name must lead to its own group.
    imul    expected, [groups_compiled], FIRST_MATCH
.next_group:
    invoke  groups_next, expected
    jz      .done
    mov     expected, rax
    invoke  groups_name, expected
    jz      .next_group
    mov     name, rax
    invoke  term_read, rsp, name, rdx
    invoke  groups_find, rsp
    cmp     expected, [rsp + term.group]
    je      .next_group
    invoke  pattern_refuse, name, "an earlier group has this name"
.done:
    restore
    ret
endproc

; extract_note_figured: note the groups of a figure's column. Parsing it notes those among its operands.
;   in:    rdi = term*
proc extract_note_figured
    save    self=rdi
    call    groups_take
    pass    self, 0
    restore
    jmp     formula_uses
endproc

; extract_choose_keys: make the key the groups that no figure uses, or else the whole matches.
;   fails: with a usage error
proc extract_choose_keys
    save    group, tests
    mov     qword [the_plan + plan.key_count], 0
    mov     byte [question_chose_keys], 1
    xor     tests.d, tests.d
    xchg    tests, [filter_count]       ; so that only -v and -a are visited
    invoke  interpret_visit, &[interpret_no_heading], &[extract_note_figured]
    mov     [filter_count], tests

    mov     group.d, FIRST_MATCH
    invoke  groups_next, group
    jz      .next_match
.next_group:
    mov     group, rax
    invoke  extract_add_key, group
    invoke  groups_next, group
    jnz     .next_group
    jmp     .done

.next_match:
    invoke  extract_add_key, group
    imul    rax, [extract_count], FIRST_MATCH
    add     group, FIRST_MATCH
    cmp     group, rax
    jbe     .next_match
.done:
    restore
    ret
endproc

; extract_add_key: make a group a key column, unless a figure uses it.
;   in:    rdi = its term.group
;   fails: with a usage error
proc extract_add_key
    save    group=rdi, key
    lea     rax, [groups_used]
    cmp     byte [rax + group], 0
    jne     .done
    cmp     qword [the_plan + plan.key_count], MAX_KEY_COLUMNS
    je      .too_many
    element key, keys, term, [the_plan + plan.key_count]
    inc     qword [the_plan + plan.key_count]
    call    groups_title
    invoke  title_join, rax, rdx, rax, 0
    invoke  term_read, key, rax, rdx
    mov     [key + term.group], group
    mov     qword [key + term.number], WHOLE_LINE
.done:
    restore
    ret

.too_many:
    lea_string rdi, "a key has at most %u columns, and -e has more groups (choose some with -k)"
    invoke  error_usage, rdi, MAX_KEY_COLUMNS
endproc
