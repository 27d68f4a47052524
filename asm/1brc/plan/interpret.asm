; What the typed columns mean. `-v a,b` names one column if the first file has a
; column of that name, and two if not. So it is with -1, x:1-3 and a*b. The first file
; decides this for all files.

%include "include/macros.inc"
%include "1brc/plan/formula_text.inc"
%include "1brc/plan/interpret.inc"

USES_FIRST equ 2 * USES_NAME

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

; interpret_lacks_value: tell whether an item of -a needs a value column, and -v gives none.
;   out:   rax = the first such item*, or 0
proc interpret_lacks_value
    lea     rax, [items_typed - item_size]
    mov     rdx, [items_count]
    cmp     qword [question_values + value_argument.term + term.name], 0
    jne     .none
.next_item:
    add     rax, item_size
    dec     rdx
    js      .none
    cmp     qword [rax + item.term + term.name], 0
    jne     .next_item
    is_about_rows [rax + item.aggregate]
    jc      .next_item
    ret

.none:
    xor     eax, eax
    ret
endproc

; plan_names_one_column: tell whether a row of one field can answer the question.
;   out: eax = 1 or 0
proc plan_names_one_column
    ; The default value column is the second, unless there is no key.
    cmp     qword [the_plan + plan.key_count], 0
    je      .typed
    mov     rax, [question_values + value_argument.term + term.name]
    or      rax, [items_count]
    jz      .no
    call    interpret_lacks_value
    test    rax, rax
    jnz     .no
.typed:
    invoke  interpret_visit, &[interpret_no_heading], &[interpret_is_later_field]
    xor     eax, 1
    ret

.no:
    xor     eax, eax
    ret
endproc

; interpret_is_later_field: tell whether a column is other than a name, 0, 1 and -1.
;   in:    rdi = term*
;   out:   eax = 1 or 0
proc interpret_is_later_field
    xor     eax, eax
    mov     rcx, [rdi + term.number]
    cmp     rcx, WHOLE_LINE
    je      .done
    inc     rcx
    cmp     rcx, 2
    seta    al
.done:
    ret
endproc

; interpret_asks_only_line: tell whether the question has the column 0 and no other, not even by default.
;   out:   eax = 1 or 0
proc interpret_asks_only_line
    invoke  interpret_visit, &[interpret_no_heading], &[interpret_uses]
    and     eax, USES_LINE | USES_FIELD
    push    rax
    cmp     qword [the_plan + plan.key_count], 0
    je      .has_keys
    cmp     qword [the_plan + plan.keys + term.name], 0
    jne     .has_keys
    or      byte [rsp], USES_FIELD
.has_keys:
    call    interpret_lacks_value
    test    rax, rax
    jnz     .default_value
    mov     rax, [question_value_count]
    or      rax, [items_count]
    or      rax, [the_plan + plan.key_count] ; with a key alone, the rows are counted
    jnz     .judge
.default_value:
    or      byte [rsp], USES_FIELD
.judge:
    pop     rcx
    xor     eax, eax
    cmp     ecx, USES_LINE
    sete    al
    ret
endproc

; interpret_uses: give the USES bits of a column, whatever any heading has.
;   in:    rdi = term*
proc interpret_uses
    pass    rdi, 0
    jmp     formula_uses
endproc

; interpret_asks_only_first: tell whether the question has the column 1 or -1, and no other field.
; The default key counts only beside -a.
;   out:   eax = 1 or 0
proc interpret_asks_only_first
    invoke  interpret_visit, &[interpret_no_heading], &[interpret_uses_first]
    mov     ecx, eax
    cmp     qword [the_plan + plan.key_count], 0
    je      .judge
    cmp     qword [the_plan + plan.keys + term.name], 0
    jne     .judge
    cmp     qword [items_count], 0
    je      .judge
    or      ecx, USES_FIRST
.judge:
    xor     eax, eax
    cmp     ecx, USES_FIRST
    sete    al
    ret
endproc

; interpret_uses_first: tell whether a column is that one, or another field. A whole line is no
; time, so 1:5m asks for another.
;   in:    rdi = term*
;   out:   eax = USES_FIRST, USES_FIELD, or 0 for the column 0
proc interpret_uses_first
    xor     eax, eax
    mov     rcx, [rdi + term.number]
    cmp     rcx, WHOLE_LINE
    je      .done
    mov     eax, USES_FIELD
    cmp     qword [rdi + term.step], STEP_BUCKET
    je      .done
    cmp     qword [rdi + term.step], STEP_FORMAT
    je      .done
    imul    rcx, rcx
    cmp     rcx, 1
    jne     .done
    mov     eax, USES_FIRST
.done:
    ret
endproc

; interpret_has_names: tell whether a row could be the header that the question needs.
;   in:    rdi = heading*
;   out:   eax = 1 if it holds every column that was asked for by name, else 0
proc interpret_has_names
    invoke  interpret_visit, rdi, &[interpret_is_unknown]
    xor     eax, 1
    ret
endproc

; interpret_asks_names: tell whether any column was asked for by name.
;   out:   eax = 1 or 0
proc interpret_asks_names
    pass    &[interpret_no_heading], &[interpret_is_unknown]
    jmp     interpret_visit
endproc

; interpret_is_unknown: tell whether a column is a name that no field has.
;   in:    rdi = term*, rsi = heading*
;   out:   eax = 1 or 0
proc interpret_is_unknown
    call    formula_uses
    test    eax, eax
    setz    al
    ret
endproc

; interpret_needs_heading: tell whether it takes a first row to know what the question is. That
; decides whether -k alone counts, and whether a*b is a name.
;   out:   eax = 1 or 0
proc interpret_needs_heading
    invoke  interpret_visit, &[interpret_no_heading], &[interpret_has_signs]
    mov     edx, eax
    call    question_has_keys_alone
    or      eax, edx
    ret
endproc

; interpret_has_signs: tell whether a column's name has a sign of arithmetic or of a test.
;   in:    rdi = term*
;   out:   eax = 1 or 0
proc interpret_has_signs
    save    start, end
    xor     eax, eax
    cmp     qword [rdi + term.number], 0
    jne     .done
    mov     start, [rdi + term.name]
    mov     end, [rdi + term.base_size]
    add     end, start
    invoke  formula_has_signs, start, end
    test    eax, eax
    jnz     .done
    invoke  formula_scan, start, end
.done:
    restore
    ret
endproc

; question_has_keys_alone: tell whether -k was given, but neither -v nor -a.
;   out:   eax = 1 or 0; nothing else is changed
proc question_has_keys_alone
    mov     rax, [question_value_count]
    or      rax, [items_count]
    setz    al
    and     al, [question_chose_keys]
    movzx   eax, al
    ret
endproc
