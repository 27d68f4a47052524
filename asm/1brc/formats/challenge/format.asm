; The rows of the One Billion Row Challenge, name;value. Quotes are text, and a name keeps
; its blanks. Under --strict they are a format of their own, with every rule of the challenge.

%include "include/macros.inc"
%include "1brc/formats/delimited/delimited.inc"
%include "1brc/formats/log/log.inc"
%include "1brc/formats/challenge/budget.inc"
%include "1brc/formats/challenge/strict.inc"
%include "1brc/formats/challenge/challenge.inc"

string challenge_misfit, "empty name"

format_begin challenge, challenge_recognises
    provide open, challenge_open
    provide header, challenge_header
    provide names, delimited_names
    provide split, challenge_split
    provide fill, challenge_fill
    provide advise, log_advise
    provide misfit, challenge_misfit
format_end

format_begin strict, strict_recognises
    provide open, challenge_open
    provide split, strict_split
    provide fill, strict_fill
format_end

; challenge_recognises: take a file whose line is such a row, unless options describe a table.
;   in:    rdi = lookahead*
;   out:   eax = 1 or 0
proc challenge_recognises
    cmp     qword [rdi + lookahead.delimiter], DELIMITER_UNKNOWN
    jne     .other
    cmp     byte [the_plan + plan.chose_layout], 0
    jne     .other
    call    lookahead_line
    cmp     byte [rdi], QUOTE
    je      .other
    cmp     byte [rdi], ';'
    je      .other
    call    strict_name_end
    neg     rax
    sbb     eax, eax
    neg     eax
    ret
.other:
    xor     eax, eax
    ret
endproc

; strict_recognises: take any file under --strict.
;   out:   eax = 1 or 0
proc strict_recognises
    movzx   eax, byte [the_plan + plan.strict]
    ret
endproc

; challenge_open: begin the layout.
;   in:    as format.open
proc challenge_open
    push    rdi
    invoke  budget_add_file, [rdi + lookahead.source + source.size]
    pop     rdi
    invoke  layout_begin, rdi, ';'
    mov     byte [rdi + layout.is_fixed], 1
    mov     byte [rdi + layout.needs_text_first], 1
    ret
endproc

; challenge_header: the first row is data, unless the options say otherwise.
;   in:    as format.header
proc challenge_header
    movzx   eax, byte [the_plan + plan.header]
    imul    eax, VERDICT_STATED
    ret
endproc

; challenge_split: split a row, and fill its picks.
;   in:    as format.split
proc challenge_split
    save    found=rdx, layout=rcx
    call    delimited_split
    pass    found, layout
    restore
    test    eax, eax
    jnz     .done
    cmp     qword [rdi + row.width], 0
    jne     challenge_keep_name
.done:
    ret
endproc

; strict_split: the same, for a row that keeps every rule.
;   in:    as format.split
proc strict_split
    save    start=rdi, limit=rsi, found=rdx
    call    challenge_split
    cmp     eax, PROBLEM_TOO_LONG
    je      .done
    mov     eax, PROBLEM_STRICT_MARK
    cmp     start, [found + row.start]
    jne     .done
    invoke  strict_check, [found + row.start], [found + row.end], limit
.done:
    restore
    ret
endproc

; challenge_keep_name: give a name its blanks back.
;   in:    rdi = row*, rsi = layout*
;   out:   eax = a PROBLEM or 0
;   reads: SEARCH_PADDING past the row
proc challenge_keep_name
    alias   found,  r8
    alias   wanted, r9

    mov     found, rdi
    lea     wanted, [rsi + layout.bindings]
    lea     rdx, [rsi + layout.needles]
    invoke  search_stop, [found + row.start], [found + row.end], rdx
    cmp     rax, rdi
    je      .empty
.next_pick:
    cmp     dword [wanted + binding.position], 0
    jne     .done
    imul    ecx, [wanted + binding.pick], field_size
    mov     [found + row.picks + rcx + field.start], rdi
    mov     [found + row.picks + rcx + field.end], rax
    add     wanted, binding_size
    jmp     .next_pick
.done:
    xor     eax, eax
    ret
.empty:
    mov     eax, PROBLEM_MISFIT
    ret
endproc
