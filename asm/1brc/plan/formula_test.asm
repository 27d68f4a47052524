; The columns after a test's first, as b and c in `a<$b or c=1`. Its conditions are read only later,
; but what these use decides how a file is read, and which groups of -e are left for the key.

%include "include/macros.inc"
%include "1brc/plan/filter_cut.inc"
%include "1brc/plan/formula_text.inc"
%include "1brc/plan/operator.inc"

struc cutting
    .condition: resb condition_size
    .text:      resb MAX_FORMULA_SIZE + PLAN_PADDING
                alignb 8
endstruc

; formula_note_columns: hand those columns to a routine.
;   in:    rdi = parser*; rsi, rdx = the start and end of a test, of at most MAX_FORMULA_SIZE bytes;
;          rcx = routine(parser*, text, size)
;   fails: as that does
proc formula_note_columns
    save    self=rdi, note=rcx, cursor, after, known, size
    frame   cutting_size
    lea     cursor, [rsp + cutting.text]
    mov     rdi, cursor
    mov     rcx, rdx
    sub     rcx, rsi
    rep     movsb
    xor     eax, eax
    mov     ecx, PLAN_PADDING
    rep     stosb
.next_test:
    mov     rdi, rsp
    xor     eax, eax
    mov     ecx, condition_size
    rep     stosb
    invoke  operator_find, cursor
    mov     after, rdx
    mov     known, rcx
    mov     size, rax
    sub     size, cursor
    jbe     .done
    lea     rax, [rsp + cutting.text]
    cmp     cursor, rax
    je      .right
    invoke  note, self, cursor, size
.right:
    invoke  term_read, rsp, cursor, size
    test    eax, eax
    js      .done
    invoke  filter_cut_right, rsp, after, known, &[formula_may_be_sum]
    mov     cursor, rax
    cmp     byte [rsp + condition.bound], BOUND_COLUMN
    jne     .advance
    invoke  note, self, [rsp + condition.text], [rsp + condition.text_size]
.advance:
    cmp     byte [rsp + condition.join], JOIN_NONE
    jne     .next_test
.done:
    restore
    ret
endproc

; formula_may_be_sum: judge a right side by its start alone. Of $a*2, filter_cut_right finds a*2 anyway.
;   in:    rdi = condition*, with .typed
;   out:   eax = 1 or 0
proc formula_may_be_sum
    mov     rcx, [rdi + condition.typed]
    xor     eax, eax
    cmp     byte [rcx], '$'
    setne   al
    cmp     byte [rcx + 1], '{'
    sete    cl
    or      al, cl
    ret
endproc
