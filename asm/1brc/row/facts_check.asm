; Refusing a column whose facts show that it was misread, or may have been.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/value/digits.inc"
%include "1brc/value/unit.inc"
%include "1brc/plan/plan.inc"
%include "1brc/row/facts.inc"

; knows FACT...: set ZF if `column` has all these facts. Clobbers eax.
%macro knows 1-*
    %assign %%bits 0
    %rep %0
        %assign %%bits %%bits | 1 << %1
        %rotate 1
    %endrep
    mov     eax, [column + facts.known]
    not     eax
    test    eax, %%bits
%endmacro

%define KEEP_ONE_UNIT "(-w COLUMN~SIGN keeps the rows that have a sign, and !~ the others)"

%define LEAST(fact) [column + facts.least + fact * 8]
%define MOST(fact)  [column + facts.most + fact * 8]

; facts_check: refuse a column whose facts contradict those of earlier files or partials.
;   in:    rdi = the path of the one that was read last
;   fails: with a message
proc facts_check
    alias   column, rbx
    save    column
    lea     column, [facts_first - facts.next]
.next_column:
    mov     column, [column + facts.next]
    test    column, column
    jz      .done
    mov     rax, LEAST(FACT_TITLE)
    cmp     rax, MOST(FACT_TITLE)
    jne     .two_titles
.check_units:
    mov     rax, LEAST(FACT_UNIT)
    cmp     rax, MOST(FACT_UNIT)
    jne     .two_units
    knows   FACT_UNIT, FACT_PLAIN
    jnz     .check_marks
    mov     rax, LEAST(FACT_UNIT)
    cmp     rax, UNIT_PERCENT
    je      .beside_plain
    cmp     rax, UNIT_SECONDS
    je      .beside_plain
.check_marks:
    knows   FACT_COMMA, FACT_GROUPED
    jnz     .next_column
    lea_string rdx, "%q: with the earlier input, column '%Q' has values like 19,47 and like 2.155 ", \
                    "(if points mark thousands, read the rows with --decimal-comma --thousands)"
    jmp     .refuse
.done:
    restore
    ret

.two_titles:
    cmp     byte [the_plan + plan.as_is], 0
    jne     .check_units
    lea_string rdx, "%q: column '%Q' has another title than in the earlier input (a column that is ", \
                    "given by name is found in each file; --as-is goes by the numbers)"
    jmp     .refuse
.beside_plain:
    lea_string rdx, "%q: with the earlier input, column '%Q' has values in '%q' and without a unit ", \
                    KEEP_ONE_UNIT
    jmp     .refuse
.two_units:
    lea_string rdx, "%q: with the earlier input, column '%Q' has values in '%q' and in '%q' ", \
                    KEEP_ONE_UNIT
.refuse:
    push    0                           ; each unit becomes a string
    push    rax
    push    0
    push    qword MOST(FACT_UNIT)
    xchg    rdi, rdx
    pass    rdi, rdx, [column + facts.title], [column + facts.title_size], &[rsp + 16], rsp
    jmp     error_fatal
endproc

; facts_conclude: refuse a column that can be read in two ways. More rows might settle that, so
; a partial leaves it to the last merge.
;   fails: with a message
proc facts_conclude
    alias   column, r8
    lea     column, [facts_first - facts.next]
.next_column:
    mov     column, [column + facts.next]
    test    column, column
    jz      .done
    mov     rsi, [column + facts.title]
    mov     rdx, [column + facts.title_size]
    knows   FACT_GROUPED, FACT_PLACES
    jnz     .next_column
    cmp     qword LEAST(FACT_PLACES), 0
    jne     .next_column
    cmp     qword MOST(FACT_PLACES), GROUP_DIGITS
    jne     .next_column
    lea_string rdi, "column '%Q' has only values like 987 and like 2.155, between semicolons ", \
                    "(read the rows with --decimal-comma --thousands if points mark thousands, ", \
                    "or with --thousands alone if they mark decimals)"
    jmp     error_fatal
.done:
    ret
endproc
