; What the parser of terms makes: nodes, or else a fault.

%include "include/macros.inc"
%include "1brc/plan/formula_text.inc"

%defstr DEPTH_TEXT MAX_FORMULA_DEPTH
%defstr NODES_TEXT MAX_NODES

; formula_node: take a zeroed node.
;   in:    rdi = parser*
;   out:   rax = term*, or 0 after a fault; the flags are those of a test of it
proc formula_node
    save    self=rdi
    mov     rax, [self + parser.node_count]
    cmp     rax, MAX_NODES
    je      .too_many
    inc     qword [self + parser.node_count]
    imul    eax, term_size
    mov     rdx, [self + parser.nodes]
    add     rdx, rax
    mov     rdi, rdx
    xor     eax, eax
    mov     ecx, term_size / 8
    rep     stosq
    mov     rax, rdx
.done:
    test    rax, rax
    restore
    ret

.too_many:
    fault_at [self + parser.cursor], "a question's limit of ", NODES_TEXT, \
            " operands and operators is passed"
    jmp     .done
endproc

; formula_operation: make the node of an operation.
;   in:    rdi = parser*; rsi = an OPERATION; rdx, rcx = the nodes of its operands
proc formula_operation
    save    operation=rsi, left=rdx, right=rcx
    call    formula_node
    jz      .done
    mov     qword [rax + term.step], STEP_ARITHMETIC
    mov     [rax + term.arguments], operation
    mov     [rax + term.left], left
    mov     [rax + term.right], right
.done:
    restore
    ret
endproc

; formula_constant: make the node of a constant.
;   in:    rdi = parser*; rdx:rsi = its wide value
proc formula_constant
    save    low=rsi, high=rdx
    call    formula_node
    jz      .done
    mov     qword [rax + term.step], STEP_CONSTANT
    mov     [rax + term.arguments], low
    mov     [rax + term.arguments + 8], high
.done:
    restore
    ret
endproc

; formula_adopt: make a term mean what a node does. It keeps its text, unless the node is a field.
;   in:    rdi = term*; rsi = the node
proc formula_adopt
    cmp     qword [rsi + term.left], 0
    je      term_copy
    mov     rax, [rdi + term.name_size]
    mov     [rdi + term.base_size], rax
    add     rdi, term.step
    add     rsi, term.step
    mov     ecx, term.pick - term.step
    rep     movsb
    ret
endproc

; formula_fault: note a fault.
;   in:    rdi = parser*; rsi = its place; rdx = its template
;   out:   rax = 0
proc formula_fault
    mov     [rdi + parser.place], rsi
    mov     [rdi + parser.fault], rdx
    xor     eax, eax
    ret
endproc

; formula_too_deep: note that fault.
;   in:    rdi = parser*
;   out:   rax = 0
proc formula_too_deep
    lea_string rdx, "the limit of ", DEPTH_TEXT, " levels is passed"
    pass    rdi, [rdi + parser.cursor], rdx
    jmp     formula_fault
endproc
