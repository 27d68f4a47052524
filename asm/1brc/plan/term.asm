; A term: a column as the command line names it, with any suffix that a step reads.
;
;   3        the third field          date       the field with that name
;   -1       the last field           date:1-7   its first seven characters
;   0        the whole line

%include "include/macros.inc"
%include "runtime/number.inc"
%include "1brc/plan/term.inc"
%include "1brc/plan/name.inc"

variable term_is_exact, 1, 1

; term_read: fill a term in from its text.
;   in:    rdi = term*, rsi = text, rdx = its size; no digit follows it
;   out:   eax = 1 for a name, 0 for a number, -1 if the text is blank
proc term_read
    save    self=rdi, limit, from_end

    invoke  name_trim, rsi, rdx
    mov     [self + term.name], rax
    mov     [self + term.name_size], rdx
    invoke  term_as_name, self
    cmp     qword [self + term.name_size], 0
    je      .neither
    call    term_read_suffix

    mov     rdi, [self + term.name]
    mov     limit, [self + term.base_size]
    add     limit, rdi
    xor     from_end.d, from_end.d
    cmp     byte [rdi], '-'
    sete    from_end.b
    invoke  number_read, &[rdi + from_end]
    cmp     rdx, limit
    jne     .named
    test    rax, rax
    js      .named
    jz      .zero
    test    from_end, from_end
    jz      .numbered
    neg     rax
.numbered:
    mov     [self + term.number], rax
    xor     eax, eax
.done:
    restore
    ret

    ; 000 is more likely what a comma has cut from a>1,000.
.zero:
    cmp     qword [self + term.base_size], 1
    jne     .named
    mov     eax, WHOLE_LINE
    jmp     .numbered
.named:
    mov     eax, 1
    jmp     .done
.neither:
    mov     eax, -1
    jmp     .done
endproc

; term_read_suffix: split off what follows a name's last colon, if some step reads that. A format
; has colons of its own, as in t:%H:%M, so the first colon before a % takes the place of a later one.
;   in:    rdi = term*
proc term_read_suffix
    save    self=rdi, colon, percent
    mov     rdi, [self + term.name]
    mov     rax, [self + term.name_size]
    add     rax, rdi
    xor     colon.d, colon.d
    xor     percent.d, percent.d
.previous_byte:
    dec     rax
    cmp     rax, rdi
    je      .searched
    cmp     byte [rax], ':'
    jne     .previous_byte
    test    colon, colon
    cmovz   colon, rax
    cmp     byte [rax + 1], '%'
    cmove   percent, rax
    jmp     .previous_byte
.searched:
    test    colon, colon
    jz      .done
    cmp     byte [colon + 1], '%'
    je      .format
    invoke  term_try_suffix, self, colon
    cmp     qword [self + term.step], STEP_NONE
    jne     .done
.format:
    test    percent, percent
    jz      .done
    invoke  term_try_suffix, self, percent
.done:
    restore
    ret
endproc

; term_try_suffix: split off what follows a colon, if some step reads that.
;   in:    rdi = term*; rsi = the colon
proc term_try_suffix
    save    self=rdi, colon=rsi, limit, kind
    mov     limit, [self + term.name]
    add     limit, [self + term.name_size]
    mov     kind.d, STEP_KINDS
.next_kind:
    dec     kind.d
    jz      .done
    invoke  step_kind_at, kind
    cmp     dword [rax + step_kind.read], 0
    je      .next_kind
    follow  r8, rax + step_kind.read
    invoke  r8, &[colon + 1], limit, &[self + term.arguments]
    test    eax, eax
    jz      .next_kind
    mov     [self + term.step], kind
    sub     colon, [self + term.name]
    mov     [self + term.base_size], colon
.done:
    restore
    ret
endproc

; term_as_name: take all that was typed as a name.
;   in: rdi = term*, which is kept
proc term_as_name
    mov     rax, [rdi + term.name_size]
    mov     [rdi + term.base_size], rax
    mov     qword [rdi + term.number], 0
    mov     qword [rdi + term.group], 0
    jmp     term_drop_suffix
endproc

; term_drop_suffix: make a term stand for its whole field.
;   in:    rdi = term*, which is kept
proc term_drop_suffix
    mov     rax, [rdi + term.base_size]
    mov     [rdi + term.name_size], rax
    %assign at term.step
    %rep    (term.pick - term.step) / 8
        mov     qword [rdi + at], STEP_NONE
        %assign at at + 8
    %endrep
    ret
endproc

; term_copy: copy a term.
;   in: rdi = the copy's term*, rsi = the original's
;   out:   rdi = after the copy; rax is kept
proc term_copy
    mov     ecx, term_size
    rep movsb
    ret
endproc

; term_equals: tell whether two terms are the same column in every file.
;   in:  rdi, rsi = term*
;   out: eax = 1 or 0
proc term_equals
    xor     eax, eax
    %assign at term.number
    %rep    3 + STEP_ARGUMENTS
        mov     rcx, [rdi + at]
        cmp     rcx, [rsi + at]
        jne     .done
        %assign at at + 8
    %endrep
    inc     eax
    cmp     qword [rdi + term.number], 0
    je      .by_name
.done:
    ret

    ; Letter case matters in what may be a test or a format.
.by_name:
    mov     rdx, [rsi + term.name]
    pass    [rdi + term.name], [rdi + term.base_size], rdx, [rsi + term.base_size]
    cmp     byte [term_is_exact], 0
    jne     name_equals
    mov     r8, rsi
.previous_byte:
    dec     r8
    js      name_matches
    mov     al, [rdi + r8]
    cmp     al, '%'
    je      name_equals
    cmp     al, '~'
    je      name_equals
    sub     al, '<'
    cmp     al, '>' - '<'
    ja      .previous_byte
    jmp     name_equals
endproc
