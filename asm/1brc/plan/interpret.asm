; What the typed columns mean. `-v a,b` names one column if the first file has a
; column of that name, and two if not. So it is with -1, x:1-3 and a*b. The first file
; decides this for all files.

%include "include/macros.inc"
%include "1brc/plan/formula_text.inc"
%include "1brc/plan/interpret.inc"

variable interpret_no_heading, heading_size

; A routine to be called for columns, as routine(term*, heading*, argument).
struc visit
    .heading:  resq 1
    .routine:  resq 1
    .argument: resq 1
    .results:  resq 1
endstruc

; interpret_columns: choose between the meanings of each typed column.
;   in: rdi = heading*, or 0 if no file has a row
proc interpret_columns
    save    first, source, target, left

    lea     first, [interpret_no_heading]
    test    rdi, rdi
    cmovnz  first, rdi
    invoke  interpret_visit, first, &[interpret_resolve]
    invoke  values_read_tests, first

    ; Move the arguments of -v that count down over those that do not.
    lea     source, [question_values]
    mov     target, source
    xor     left.d, left.d
    xchg    left, [question_value_count]
.next_value:
    test    left, left
    jz      .done
    invoke  interpret_value, source, first
    sub     left, rdx
    imul    rdx, value_argument_size
    mov     rsi, source
    add     source, rdx
    test    eax, eax
    jz      .next_value
    invoke  term_copy, target, rsi
    mov     qword [target + value_argument.pieces], 0
    add     target, value_argument_size
    inc     qword [question_value_count]
    jmp     .next_value
.done:
    restore
    ret
endproc

; interpret_resolve: settle a term, unless it is an operand. That was settled with its expression,
; where braces may have made it a name.
;   in:    as formula_resolve
proc interpret_resolve
    lea     rax, [formula_nodes]
    neg     rax
    add     rax, rdi
    cmp     rax, MAX_NODES * term_size
    jae     formula_resolve
    ret
endproc

; interpret_value: decide whether an argument of -v counts, or its pieces do.
;   in:  rdi = value_argument*, rsi = heading*
;   out: eax = 1 if it counts; rdx = the value_arguments to pass, from this one on
proc interpret_value
    mov     edx, LOCATED_FIELD
    push    qword [rdi + value_argument.pieces]
    cmp     qword [rsp], 0
    je      .located
    call    term_locate
.located:
    xor     eax, eax
    cmp     edx, LOCATED_NOWHERE
    setne   al
    pop     rdx
    cmove   edx, eax
    inc     rdx
    ret
endproc

; interpret_visit: call a routine for each column that was typed, in the order
; -v, -k, -a, -w, --in. Once terms are derived, their fields come last, in their place.
;   in: rdi = heading*, which decides about lists of -v; rsi = the routine; rdx = its argument
;   out:   eax = its results, ORed
proc interpret_visit
    save    current, left
    frame   visit_size

    mov     [rsp + visit.heading], rdi
    mov     [rsp + visit.routine], rsi
    mov     [rsp + visit.argument], rdx
    mov     dword [rsp + visit.results], 0
    lea     current, [question_values]
    mov     left, [question_value_count]
.next_value:
    test    left, left
    jz      .others
    invoke  interpret_value, current, [rsp + visit.heading]
    mov     rsi, current
    sub     left, rdx
    imul    rdx, value_argument_size
    add     current, rdx
    invoke  interpret_visit_array, rsp, rsi, eax, rcx
    jmp     .next_value

.others:
    invoke  interpret_visit_array, rsp, &[the_plan + plan.keys], [the_plan + plan.key_count], \
            term_size
    invoke  interpret_visit_array, rsp, &[items_typed + item.term], [items_count], item_size
    invoke  interpret_visit_array, rsp, &[filter_tests + condition.term], [filter_count], \
            condition_size
    invoke  interpret_visit_array, rsp, &[filter_tests + condition.other], [filter_count], \
            condition_size
    invoke  interpret_visit_array, rsp, &[the_plan + plan.extractions + extraction.term], \
            [the_plan + plan.extraction_count], extraction_size
    invoke  interpret_visit_array, rsp, &[formula_nodes], [formula_node_count], term_size
    mov     eax, [rsp + visit.results]
    restore
    ret
endproc

; interpret_visit_array: visit those columns of an array that were typed.
;   in: rdi = visit*, rsi = the first term*, rdx = how many, rcx = the distance between two
proc interpret_visit_array
    save    self=rdi, current=rsi, left=rdx, stride=rcx

.next_column:
    dec     left
    js      .done
    mov     rdi, current
    add     current, stride
    cmp     qword [rdi + term.name], 0
    je      .next_column
    cmp     qword [rdi + term.left], 0
    jne     .next_column
    invoke  [self + visit.routine], rdi, [self + visit.heading], [self + visit.argument]
    or      [self + visit.results], eax
    jmp     .next_column
.done:
    restore
    ret
endproc
