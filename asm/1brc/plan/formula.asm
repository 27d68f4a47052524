; Finding what a typed term means. That is tried on a copy first, so a term that turns out to be no
; expression is left as the name that it was.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "1brc/plan/formula.inc"
%include "1brc/plan/rivals.inc"

struc trial
    .parser: resb parser_size
    .term:   resb term_size
    .nodes:  resb MAX_NODES * term_size
endstruc

variable formula_nodes, MAX_NODES * term_size
variable formula_node_count, 8

; formula_try: settle a copy of a term. It has nodes of its own, since several files may be recognised at once.
;   in:    rdi = trial*; rsi = term*; rdx = heading* or 0
;   out:   eax = 1, or 0 after a fault
proc formula_try
    save    self=rdi
    xor     eax, eax
    mov     ecx, parser_size / 8
    rep     stosq
    lea     rcx, [self + trial.nodes]
    mov     [self + parser.nodes], rcx
    mov     rcx, [formula_node_count]
    mov     [self + parser.node_count], rcx
    mov     [self + parser.heading], rdx
    test    rdx, rdx
    jz      .copy
    mov     al, [rdx + heading.is_open]
    mov     [self + parser.is_open], al
.copy:
    call    term_copy                   ; to trial.term
    invoke  formula_settle, self, &[self + trial.term]
    restore
    ret
endproc

; formula_uses: tell what a term takes from a row.
;   in:    rdi = term*, as it was read; rsi = heading*, or 0 to take every name for a field's
;   out:   eax = USES bits; 0 if the heading lacks one of its names
proc formula_uses
    save    asked=rdi, first=rsi
    frame   trial_size
    invoke  formula_try, rsp, asked, first
    test    eax, eax
    cmovnz  eax, [rsp + parser.uses]
    jnz     .done
    test    first, first
    jnz     .done
    mov     eax, USES_FIELD | USES_NAME
.done:
    restore
    ret
endproc

; formula_read: fill a term in from its text.
;   in:    as term_read
;   out:   eax = 1 if it needs a header, 0 if not, -1 if the text is blank
proc formula_read
    save    self=rdi
    call    term_read
    cmp     eax, 1
    jne     .done
    invoke  formula_uses, self, 0
    test    eax, USES_NAME
    setnz   al
.done:
    restore
    ret
endproc

; formula_is_sum: tell whether a text is well-formed arithmetic, whatever columns it names.
;   in:    rdi = the text; rsi = its size, above 0
;   out:   eax = 1 or 0
proc formula_is_sum
    save    text=rdi, size=rsi
    frame   trial_size + term_size
    invoke  term_read, &[rsp + trial_size], text, size
    invoke  formula_try, rsp, &[rsp + trial_size], 0
    cmp     qword [rsp + trial.term + term.step], STEP_ARITHMETIC
    sete    cl
    and     al, cl
    restore
    ret
endproc

; formula_resolve: make a term what it means in a file, if it means anything there.
;   in:    rdi = term*, as it was read; rsi = heading*
;   fails: with a usage error, if the heading is open and the term a faulty expression
proc formula_resolve
    save    asked=rdi, first=rsi
    frame   trial_size
    invoke  formula_try, rsp, asked, first
    test    eax, eax
    jz      .unsettled
    lea     rax, [formula_nodes]
    mov     [rsp + parser.nodes], rax
    mov     rax, [formula_node_count]
    mov     [rsp + parser.node_count], rax
    mov     rax, [rivals_count]
    mov     [rsp + parser.rival_count], rax
    mov     qword [rsp + parser.is_final], 1
    invoke  formula_settle, rsp, asked
    mov     rax, [rsp + parser.rival_count]
    mov     [rivals_count], rax
    mov     rax, [rsp + parser.node_count]
    mov     [formula_node_count], rax
.done:
    restore
    ret

    ; Where any name would bind, nothing later would refuse it.
.unsettled:
    cmp     byte [first + heading.is_open], 0
    je      .done
    call    error_begin
    invoke  format_print, rdi, "the first rows have no member '%Q'", [asked + term.name], \
            [asked + term.name_size]
    invoke  formula_advise, rdi, asked, first
    call    error_end_usage
endproc

; formula_advise: say what is wrong with a term as an expression, and where, if it looks like one.
;   in:    rdi = output*; rsi = a term* that names no field; rdx = heading*
;   out:   eax = 1 if it did, else 0
proc formula_advise
    save    message=rdi, asked=rsi, before
    frame   trial_size
    invoke  formula_try, rsp, asked, rdx
    xor     eax, eax
    cmp     [rsp + parser.fault], rax
    je      .done
    invoke  format_print, message, " (as an expression, "
    invoke  format_print, rdi, [rsp + parser.fault], [rsp + parser.place], [rsp + parser.place_size]

    ; Each character has one byte that is not the tail of a sequence.
    mov     rcx, [asked + term.name]
    mov     before, [rsp + parser.place]
    sub     before, rcx
    mov     edx, 1
    mov     rax, before
.next_byte:
    dec     rax
    js      .counted
    cmp     byte [rcx + rax], 0b1100_0000
    setge   sil
    movzx   esi, sil
    add     edx, esi
    jmp     .next_byte
.counted:
    lea_string rsi, " at character %u, after '%Q')"
    lea_string rax, " at character %u)"
    test    before, before
    cmovz   rsi, rax
    invoke  format_print, rdi, rsi, rdx, rcx, before
    mov     eax, 1
.done:
    restore
    ret
endproc
