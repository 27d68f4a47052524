; The option parser, by GNU's conventions: options and operands may mix unless
; POSIXLY_CORRECT is set, `--` ends the options, short ones may be bundled, and a
; unique prefix stands for a long one. Handlers run in command-line order, so the
; first of --help, --version and a mistake wins.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/options.inc"
%include "runtime/output.inc"
%include "runtime/process.inc"
%include "runtime/text.inc"

variable options_table, 8
variable options_current, 8

; The next argument that has not been looked at. Their array ends with 0.
variable options_unread, 8

; options_parse: run the handlers of all options, and collect the operands.
;   in:    rdi = table*; esi = argc; rdx = argv, which is rearranged
;   out:   rax = the number of operands; rdx = their array, ended by 0
;   fails: with a usage error
proc options_parse
    save    operands, count, only_operands

    ; Operands move down over the arguments already read. argv[0] is absent
    ; when argc is 0.
    mov     [options_table], rdi
    lea     operands, [rdx + 8]
    test    esi, esi
    cmovz   operands, rdx
    mov     [options_unread], operands
    xor     count.d, count.d
    xor     only_operands.d, only_operands.d

.next_argument:
    call    options_take_argument
    mov     rdi, rax
    test    rdi, rdi
    jz      .done
    test    only_operands, only_operands
    jnz     .keep
    cmp     byte [rdi], '-'
    jne     .operand
    cmp     byte [rdi + 1], 0
    je      .operand
    cmp     byte [rdi + 1], '-'
    je      .two_dashes
    inc     rdi
    call    options_parse_letters
    jmp     .next_argument

.two_dashes:
    add     rdi, 2
    cmp     byte [rdi], 0
    sete    only_operands.b
    je      .next_argument
    call    options_parse_name
    jmp     .next_argument

.operand:
    test    count, count
    jnz     .keep
    push    rdi
    invoke  process_getenv, "POSIXLY_CORRECT"
    mov     only_operands, rax
    pop     rdi
.keep:
    mov     [operands + count * 8], rdi
    inc     count
    jmp     .next_argument

.done:
    mov     qword [operands + count * 8], 0
    mov     rax, count
    mov     rdx, operands
    restore
    ret
endproc

; options_take_argument: consume the next argument.
;   in:    nothing
;   out:   rax = it, or 0 if none is left
proc options_take_argument
    mov     rax, [options_unread]
    mov     rax, [rax]
    test    rax, rax
    jz      .done
    add     qword [options_unread], 8
.done:
    ret
endproc

; options_parse_letters: handle a bundle of short options.
;   in:    rdi = the argument, after its dash
;   out:   nothing
;   fails: with a usage error
proc options_parse_letters
    save    cursor=rdi, row, letter

.next_letter:
    movzx   letter.d, byte [cursor]
    inc     cursor
    test    letter.d, letter.d
    jz      .done
    mov     row, [options_table]
    add     row, option_table.rows - option_row_size
.next_row:
    add     row, option_row_size
    cmp     dword [row + option_row.name], 0
    je      .unknown
    cmp     letter.w, [row + option_row.letter]
    jne     .next_row

    follow  rax, row + option_row.value_name
    cmp     byte [rax], 0
    jne     .takes_value
    invoke  options_apply, 0, row
    jmp     .next_letter

    ; The value is the rest of the bundle, or else the next argument.
.takes_value:
    mov     rax, cursor
    cmp     byte [rax], 0
    jne     .has_value
    call    options_take_argument
    test    rax, rax
    jz      .no_value
.has_value:
    invoke  options_apply, rax, row
.done:
    restore
    ret

.unknown:
    lea_string rdi, "invalid option -- '%Q'"
    jmp     .mistake
.no_value:
    lea_string rdi, "option requires an argument -- '%Q'"
.mistake:
    pass    rdi, &[cursor - 1], 1
    jmp     error_usage
endproc

; options_parse_name: handle a long option.
;   in:    rdi = the argument, after its two dashes
;   out:   nothing
;   fails: with a usage error
proc options_parse_name
    save    after_name, row

    call    text_length
    invoke  text_find, rdi, rax, '='
    lea     after_name, [rdi + rax]
    invoke  options_find_name, rdi, rax
    mov     row, rax

    follow  rax, row + option_row.value_name
    cmp     byte [rax], 0
    jne     .takes_value
    cmp     byte [after_name], 0
    jne     .unwanted_value
    xor     eax, eax
    jmp     .apply
.takes_value:
    lea     rax, [after_name + 1]
    cmp     byte [after_name], 0
    jne     .apply
    call    options_take_argument
    test    rax, rax
    jz      .no_value
.apply:
    pass    rax, row
    restore
    jmp     options_apply

.unwanted_value:
    lea_string rdi, "option '--%s' doesn't allow an argument"
    jmp     .mistake
.no_value:
    lea_string rdi, "option '--%s' requires an argument"
.mistake:
    follow  rsi, row + option_row.name
    jmp     error_usage
endproc

; options_find_name: find the row with a name, or the only one that starts so.
;   in:    rdi = the argument, after its two dashes; rsi = the size of its name
;   out:   rax = option_row*
;   fails: with a usage error
proc options_find_name
    save    given=rdi, size=rsi, matches, match

    xor     matches.d, matches.d
    xor     edx, edx
.next_match:
    invoke  options_next_match, given, size, rdx
    test    rdx, rdx
    jz      .end_of_table
    cmp     byte [rax + size], 0
    je      .found
    mov     match, rdx
    inc     matches.d
    jmp     .next_match
.end_of_table:
    cmp     matches.d, 1
    ja      .ambiguous
    jb      .unknown
    mov     rdx, match
.found:
    mov     rax, rdx
    restore
    ret

.unknown:
    pass    "unrecognized option '--%q'", given
    jmp     error_usage

.ambiguous:
    invoke  error_compose, "option '--%q' is ambiguous; possibilities:", given
    xor     match.d, match.d
.next_possibility:
    invoke  options_next_match, given, size, match
    mov     match, rdx
    test    match, match
    jz      error_end_usage
    invoke  format_print, &[output_stderr], " '--%s'", rax
    jmp     .next_possibility
endproc

; options_next_match: find the next row whose name starts with a prefix.
;   in:    rdi = the prefix; rsi = its size; rdx = the row found before, or 0
;   out:   rdx = option_row*, or 0 if there is no more; rax = its name
proc options_next_match
    alias   row,   rdx
    alias   name,  rax
    alias   index, rcx

    test    row, row
    jnz     .next_row
    mov     row, [options_table]
    add     row, option_table.rows - option_row_size
.next_row:
    add     row, option_row_size
    cmp     dword [row + option_row.name], 0
    je      .no_more
    follow  name, row + option_row.name
    xor     index.d, index.d
.next_byte:
    cmp     index, rsi
    je      .done
    movzx   r8d, byte [rdi + index]
    inc     index
    cmp     r8b, [name + index - 1]
    je      .next_byte
    jmp     .next_row
.no_more:
    xor     row.d, row.d
.done:
    ret
endproc

; options_apply: run an option's handler.
;   in:    rdi = the value, or 0; rsi = option_row*
;   out:   nothing
proc options_apply
    mov     [options_current], rsi
    follow  rax, rsi + option_row.handler
    jmp     rax
endproc
