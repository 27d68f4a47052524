; What the typed question needs of a file: how many fields, which names, and whether a first row.

%include "include/macros.inc"
%include "1brc/plan/formula_text.inc"
%include "1brc/plan/interpret.inc"

USES_FIRST equ 2 * USES_NAME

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
