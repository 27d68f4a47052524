; The plan's defaults, and the options that exclude each other.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "input/input.inc"
%include "1brc/plan/options.inc"
%include "1brc/plan/plan.inc"

variable the_plan, plan_size
variable plan_row_option, 8

; plan_parse: read the command line.
;   in:    edi = argc, rsi = argv
;   out:   rax = operand count, rdx = their array
;   fails: with a usage error
proc plan_parse
    mov     qword [the_plan + plan.key_count], 1
    mov     qword [the_plan + plan.columns + SLOT_KEYS * column_size + column.number], 1
    mov     qword [the_plan + plan.columns + SLOT_VALUE * column_size + column.number], 2
    mov     qword [the_plan + plan.precision], -1
    mov     rax, INPUT_TO_THE_END
    mov     [the_plan + plan.range_end], rax
    mov     rdx, rsi
    mov     esi, edi
    lea     rdi, [plan_options]
    call    options_parse

    mov     r8, [plan_row_option]
    cmp     byte [the_plan + plan.merge], 0
    jne     .merging
    cmp     byte [the_plan + plan.strict], 0
    je      .done
    lea_string rsi, "strict"
.check_row_option:
    test    r8, r8
    jnz     .name_row_option
.done:
    ret

.merging:
    lea_string rsi, "merge"
    mov     cl, [the_plan + plan.strict]
    or      cl, [the_plan + plan.range]
    jz      .check_row_option
    lea_string rdi, "--merge cannot be combined with --strict or --range"
    jmp     error_usage
.name_row_option:
    follow  rdx, r8 + option_row.name
    lea_string rdi, "--%s cannot be combined with --%s"
    jmp     error_usage
endproc
