; The values of options: words from a list, numbers and sizes. A bad one is a
; usage error that names the option and says what it takes.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/number.inc"
%include "runtime/options.inc"
%include "runtime/text.inc"

; value_choice: match a value with a list of words. A unique prefix will do.
;   in:    rdi = value; rsi = the words, with '|' between them
;   out:   eax = the word's index
;   fails: with a usage error
proc value_choice
    save    value=rdi, words=rsi, cursor=rsi, index, matches, match

    xor     index.d, index.d
    xor     matches.d, matches.d
.next_word:
    invoke  text_length, cursor
    invoke  text_find, cursor, rax, '|'
    lea     rdx, [cursor + rax]
    invoke  text_pass_prefix, cursor, value
    lea     cursor, [rdx + 1]
    jne     .advance
    mov     eax, index.d
    cmp     rdi, rdx
    je      .done
    ja      .advance
    mov     match.d, index.d
    inc     matches.d
.advance:
    inc     index.d
    cmp     byte [rdx], 0
    jne     .next_word
    pass    value, words
    cmp     matches.d, 1
    jne     value_reject
    mov     eax, match.d
.done:
    restore
    ret
endproc

; value_number: read a whole number within bounds.
;   in:    rdi = value; rsi = the least; rdx = the most
;   out:   rax = the number
;   fails: with a usage error
proc value_number
    pass    rdi, rsi, rdx, &[number_read], "a whole number from %u to %u"
    jmp     value_bounded
endproc

; value_size: read a number of bytes within bounds.
;   in:    rdi = value; rsi = the least; rdx = the most
;   out:   rax = the number
;   fails: with a usage error
proc value_size
    lea     rcx, [number_read_size]
    lea_string r8, "a size from %u to %u bytes; K, M and G multiply by 1024"
    jmp     value_bounded
endproc

; value_bounded: read a value that is a number and nothing else, within bounds.
;   in:    rdi = value; rsi = the least; rdx = the most; rcx = the reading
;          routine; r8 = a template that says what is expected
;   out:   rax = the number
;   fails: with a usage error
proc value_bounded
    save    value=rdi, least=rsi, most=rdx, expected=r8

    call    rcx
    test    rdx, rdx
    jz      .reject
    cmp     byte [rdx], 0
    jne     .reject
    cmp     rax, least
    jb      .reject
    cmp     rax, most
    ja      .reject
    restore
    ret

.reject:
    invoke  value_reject, value, expected, least, most
endproc

; value_reject: refuse the value of the option being handled.
;   in:    rdi = value; rsi = a template that says what is expected; rdx, rcx = its arguments
;   out:   does not return
proc value_reject
    save    expected=rsi, least=rdx, most=rcx

    mov     rax, [options_current]
    follow  rdx, rax + option_row.name
    invoke  error_compose, "invalid argument '%q' for '--%s': expected ", rdi, rdx
    invoke  format_print, rdi, expected, least, most
    jmp     error_end_usage
endproc
