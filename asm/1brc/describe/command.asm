; The command that --describe ends with. It repeats the options that reading needs, and
; takes a key and a value column that are likely to be of interest.

%include "include/macros.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "runtime/text.inc"
%include "1brc/value/number.inc"
%include "1brc/row/shell.inc"
%include "1brc/describe/describe.inc"

string  command_double, "double"
string  command_backslash, "backslash"
string  command_none, "none"
constant command_quote_styles, 4
    offsets command_double, command_backslash, command_none

; command_consider: choose a column if it is the best so far. The key is the first column
; of text, or rather the first that repeats. The value is the first column with decimals,
; or else the last of whole numbers, since the first is often an identifier.
;   in: rdi = choice*, rsi = profile*
proc command_consider
    mov     rdx, [rsi + profile.number]
    mov     eax, [rsi + profile.kinds]
    and     eax, ~KIND_MISSING
    jz      .done
    cmp     eax, KIND_NUMBER
    je      .numbers
    mov     rax, [rsi + profile.repeats]
    inc     eax
    cmp     rax, [rdi + choice.key_merit]
    jbe     .done
    mov     [rdi + choice.key_merit], rax
    mov     [rdi + choice.key], rdx
.done:
    ret

.numbers:
    cmp     byte [rsi + profile.is_doubtful], 0
    jne     .done
    mov     rax, [rsi + profile.flags]
    not     eax
    test    eax, NUMBER_COMMA | NUMBER_GROUPED
    jz      .done
    cmp     qword [rdi + choice.value_merit], 1
    ja      .done
    xor     eax, eax
    test    byte [rsi + profile.flags], NUMBER_DECIMALS
    setnz   al
    inc     eax
    mov     [rdi + choice.value_merit], rax
    mov     [rdi + choice.value], rdx
    ret
endproc

; command_print_column: print an option with a column.
;   in:  rdi = described*, rsi = the column's number, rdx = the option, between spaces
;   out: eax = 1 if it gave the column's name, else 0
proc command_print_column
    save    number=rsi, option=rdx

    lea     rax, [heading_plain_name]
    lea     rcx, [heading_cell]
    cmp     byte [rdi + layout.has_members], 0
    cmovne  rax, rcx
    invoke  rax, &[rdi + described.heading], rsi
    test    rdx, rdx
    jz      .by_number
    invoke  shell_print_word, rax, rdx, option
    mov     eax, 1
    restore
    ret

.by_number:
    invoke  format_print, &[output_stdout], "%s%u", option, number
    xor     eax, eax
    restore
    ret
endproc

; command_print_if: print an option, unless its value is 0.
;   in: rdi = the value; rsi = a template for it
proc command_print_if
    pass    &[output_stdout], rsi, rdi
    test    rdx, rdx
    jnz     format_print
    ret
endproc

; command_print_reading: print the options that say how rows are read.
;   in: rdi = described*
proc command_print_reading
    save    file=rdi

    invoke  command_print_if, [the_plan + plan.from], " --from=%s"
    cmp     qword [file + lookahead.delimiter], DELIMITER_NONE
    je      .comment
    lea_string rdi, "space"
    mov     esi, 5
    cmp     qword [file + lookahead.delimiter], DELIMITER_BLANKS
    je      .delimiter
    lea_string rdi, "tab"
    mov     esi, 3
    cmp     qword [file + lookahead.delimiter], TAB
    je      .delimiter
    lea     rdi, [file + lookahead.delimiter]
    mov     esi, 1
    cmp     qword [rdi], DELIMITER_UNKNOWN
    je      .comment
.delimiter:
    invoke  shell_print_word, rdi, rsi, " -t "
.comment:
    lea     rdi, [the_plan + plan.comment]
    cmp     byte [rdi], 0
    je      .spellings
    invoke  shell_print_word, rdi, 1, " --comment="
.spellings:
    for_each command_print_missing, notation + notation.spellings, spelling, \
            notation + notation.spelling_count
    invoke  command_print_if, [file + lookahead.skip], " --skip=%u"
    mov     rax, [file + layout.given_quotes]
    cmp     eax, QUOTES_UNNAMED
    je      .switches
    offset_at rdi, command_quote_styles, rax
    invoke  command_print_if, rdi, " --quotes=%s"
.switches:
    invoke  command_print_if, byte [the_plan + plan.ragged], " --ragged"
    invoke  command_print_if, byte [the_plan + plan.as_is], " --as-is"
    invoke  command_print_if, byte [the_plan + plan.decimal_comma], " --decimal-comma"
    invoke  command_print_if, byte [the_plan + plan.thousands], " --thousands"
    invoke  command_print_if, [file + described.is_ragged], " --ragged"
    movzx   edi, byte [the_plan + plan.skip_bad]
    or      rdi, [file + described.bad_rows]
    invoke  command_print_if, rdi, " --skip-bad"
    restore
    ret
endproc

; command_print_missing: print a --missing.
;   in: rdi = spelling*
proc command_print_missing
    pass    [rdi + spelling.text], [rdi + spelling.size], " --missing="
    jmp     shell_print_word
endproc

; command_print_test: print the test that drops a total, if there is one.
;   in: rdi = described*
proc command_print_test
    save    file=rdi
    cmp     qword [file + described.total + finding.problem], 0
    je      .done
    mov     rsi, [file + described.total + finding.fields]
    invoke  command_print_column, file, &[rsi + 1], " -w "
    invoke  shell_print_word, &[file + described.total + finding.value + excerpt.text], \
            [file + described.total + finding.value + excerpt.size], "'!='"
.done:
    restore
    ret
endproc

; command_print: print the command, on a line of its own.
;   in: rdi = choice*, rsi = described*
proc command_print
    alias   named, r12                  ; not 0 if a column's name states the header
    save    chosen=rdi, file=rsi, named

    invoke  output_string, &[output_stdout], "1brc"
    invoke  command_print_reading, file
    movzx   eax, byte [file + layout.usual_key]
    test    eax, eax
    jz      .chosen
    mov     [chosen + choice.key], rax
    mov     qword [chosen + choice.key_merit], 1
    mov     qword [chosen + choice.value_merit], 0

    ; With -k or -v, a file of the challenge would be read as CSV.
.chosen:
    xor     named.d, named.d
    cmp     [the_plan + plan.extraction_count], named
    jne     .patterns
    cmp     byte [file + layout.is_fixed], 0
    jne     .aggregates
    cmp     qword [chosen + choice.key_merit], 0
    je      .no_key
    invoke  command_print_column, file, [chosen + choice.key], " -k "
    or      named.d, eax
.value:
    cmp     qword [chosen + choice.value_merit], 0
    je      .aggregates
    invoke  command_print_column, file, [chosen + choice.value], " -v "
    or      named.d, eax
.aggregates:
    invoke  output_string, &[output_stdout], " -a count"
    invoke  command_print_if, [chosen + choice.value_merit], ",min,mean,max"
    invoke  command_print_test, file
    lea     rdi, [output_stdout]
    or      named.b, [file + layout.has_own_names]
    jnz     .operand
    lea_string rsi, " -H"
    lea_string rax, " --no-header"
    cmp     byte [file + layout.has_header], 0
    cmove   rsi, rax
    call    output_string

.operand:
    mov     rdi, [file + layout.name]
    lea_string rdx, " "
    lea_string rax, " -- "
    cmp     byte [rdi], '-'
    cmove   rdx, rax
    cmp     word [rdi], "-"
    je      .done
    call    text_length
    invoke  shell_print_word, rdi, rax, rdx
.done:
    pass    &[output_stdout], LF
    restore
    jmp     output_byte

.patterns:
    call    matches_print_options
    mov     qword [chosen + choice.value_merit], 0
    jmp     .aggregates
.no_key:
    invoke  output_string, &[output_stdout], " -k none"
    jmp     .value
endproc
