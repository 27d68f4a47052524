; Reading the command line: the plan's defaults, and the options that exclude each other.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "input/input.inc"
%include "1brc/plan/having.inc"
%include "1brc/plan/groups.inc"
%include "1brc/plan/interpret.inc"
%include "1brc/plan/options.inc"

variable the_plan, plan_size
variable plan_row_option, 8
variable plan_sort_title, 8
variable plan_per_names, 8
variable plan_said_header, 1, 1

; plan_parse: read the command line.
;   in:    edi = argc, rsi = argv
;   out:   rax = operand count, rdx = their array
;   fails: with a usage error
proc plan_parse
    mov     qword [the_plan + plan.key_count], 1
    mov     qword [the_plan + plan.precision], -1
    mov     qword [the_plan + plan.top], -1
    mov     byte [the_plan + plan.quotes], QUOTES_UNNAMED
    mov     rax, INPUT_TO_THE_END
    mov     [the_plan + plan.range_end], rax
    invoke  options_parse, &[plan_options], edi, rsi

    push    rax
    push    rdx
    call    plan_check_mode
    call    plan_check_order
    call    groups_settle
    call    plan_check_header
    invoke  notation_finish, &[the_plan + plan.notation]
    call    bounds_read
    call    plan_imply_lines
    pop     rdx
    pop     rax
    ret
endproc

; plan_imply_lines: read plain lines if the question needs nothing else, and no option describes a table.
proc plan_imply_lines
    movzx   eax, byte [the_plan + plan.header]
    or      rax, [the_plan + plan.delimiter]
    or      rax, [the_plan + plan.from]
    jnz     .done
    call    interpret_asks_only_line
    test    eax, eax
    jz      .done
    lea_string rax, "lines"
    mov     [the_plan + plan.from], rax
.done:
    ret
endproc

; plan_check_mode: refuse the options that --merge and --strict exclude.
;   fails: with a usage error
proc plan_check_mode
    cmp     byte [the_plan + plan.merge], 0
    jne     .merging
    cmp     byte [the_plan + plan.strict], 0
    je      .done
    lea_string rsi, "strict"
.check_row_option:
    mov     rax, [plan_row_option]
    test    rax, rax
    jnz     .name_row_option
.done:
    ret

.merging:
    lea_string rsi, "merge"
    mov     al, [the_plan + plan.strict]
    or      al, [the_plan + plan.range]
    jz      .check_row_option
    lea_string rdi, "--merge cannot be combined with --strict or --range"
    jmp     error_usage
.name_row_option:
    follow  rdx, rax + option_row.name
    lea_string rdi, "--%s cannot be combined with --%s"
    jmp     error_usage
endproc

; plan_check_order: refuse to choose among the keys of a partial, which must keep them all,
; and --per without a number of rows.
;   fails: with a usage error
proc plan_check_order
    cmp     qword [the_plan + plan.output], OUTPUT_PARTIAL
    jne     .check_per
    mov     rax, [having_count]
    or      rax, [plan_per_names]
    lea_string rdi, "-f partial cannot be combined with --having or --per; give them to --merge"
    jnz     error_usage
    mov     rax, [the_plan + plan.top]
    inc     rax
    or      rax, [the_plan + plan.reverse]
    or      rax, [plan_sort_title]
    jnz     .refuse
.check_per:
    cmp     qword [plan_per_names], 0
    je      .done
    cmp     qword [the_plan + plan.top], -1
    lea_string rdi, "--per needs --top=N, the rows to keep for each value"
    je      error_usage
.done:
    ret

.refuse:
    lea_string rdi, "-f partial cannot be combined with --sort, --reverse or --top; ", \
                    "give them to --merge"
    jmp     error_usage
endproc

; plan_check_header: let --no-header overrule the header that a column's name
; implies. The columns of a web log have names without one.
;   fails: with a usage error, after -H
proc plan_check_header
    cmp     byte [the_plan + plan.no_header], 0
    je      .done
    mov     byte [the_plan + plan.header], 0
    cmp     byte [plan_said_header], 0
    jne     .refuse
.done:
    ret

.refuse:
    lea_string rdi, "--header cannot be combined with --no-header"
    jmp     error_usage
endproc
